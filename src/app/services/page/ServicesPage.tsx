import { FileCode, Plus, Upload } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { BUILT_INS } from '../../../services/built-in';
import { serviceNamed } from '../../../services/lookup';
import type { Registry } from '../../../workspace/registry.browser';
import { ServerService, useRegistered } from '../../environment/ServerService';
import { Note } from '../../inspector/fields/Frame';
import { Button, IconButton } from '../../ui/Button';
import { placeOf, useRegistry } from '../registry';
import { DefinitionForm } from './DefinitionForm';
import { blankDefinition } from './drafts';
import { NewScript } from './NewScript';
import styles from './page.module.css';
import { ScriptDetail } from './ScriptDetail';
import { ServiceDetail } from './ServiceDetail';
import { type Opened, openEntry, useOpened } from './store';
import { uploadScript } from './uploads';

type Kind = Exclude<Opened['kind'], 'form'>;

interface GroupProps {
  title: string;
  kind: Kind;
  items: { name: string; about?: string }[];
  opened: Opened;
  empty?: string;
  children?: ReactNode;
}

function Group({ title, kind, items, opened, empty, children }: GroupProps): ReactElement {
  return (
    <section aria-label={title} className={styles.group}>
      <header>
        <h2>{title}</h2>
        {children}
      </header>
      {items.length === 0 && <Note>{empty}</Note>}
      {items.map(({ name, about }) => (
        <button
          key={name}
          type="button"
          className={styles.item}
          aria-current={opened.kind === kind && opened.name === name}
          onClick={() => openEntry({ kind, name })}
        >
          <span>{kind === 'script' ? `${name}.py` : name}</span> <small>{about}</small>
        </button>
      ))}
    </section>
  );
}

function Detail({ opened, registry }: { opened: Opened; registry: Registry }): ReactNode {
  if (opened.kind === 'form') return <DefinitionForm start={opened.start} replaces={opened.replaces} />;
  if (opened.kind === 'script') {
    const script = registry.scripts.find(({ module }) => module === opened.name);
    return script && <ScriptDetail script={script} services={registry.services} />;
  }
  const rule = opened.kind === 'rule' ? registry.rules.find(({ name }) => name === opened.name) : undefined;
  const service = serviceNamed(rule?.service ?? opened.name, registry.services);
  return service && <ServiceDetail key={JSON.stringify(rule)} service={service} rule={rule} />;
}

export function ServicesPage(): ReactElement {
  const [registry, registered] = [useRegistry(), useRegistered()];
  const { opened = { kind: 'service', name: BUILT_INS[0]?.name ?? '' } } = useOpened();
  const onServer = opened.kind === 'server' && registered?.services.find(({ name }) => name === opened.name);
  const [isNaming, setNaming] = useState(false);
  return (
    <div className={styles.page}>
      <nav aria-label="Service Registry" className={styles.list}>
        <h1>Service Registry</h1>
        <Button variant="primary" icon={Plus} onClick={() => openEntry({ kind: 'form', start: blankDefinition() })}>
          Register a service
        </Button>
        <Group
          title="Custom"
          kind="service"
          items={registry.services.map((service) => ({ name: service.name, about: placeOf(service) }))}
          opened={opened}
          empty="Register a web service, or a function of a Python script."
        />
        <Group
          title="Rules"
          kind="rule"
          items={registry.rules.map(({ name, service }) => ({ name, about: service }))}
          opened={opened}
          empty="Save a service with your parameter values, to use it in any flow."
        />
        <Group
          title="Python scripts"
          kind="script"
          items={registry.scripts.map(({ module }) => ({ name: module }))}
          opened={opened}
          empty="Write a script here, or upload one."
        >
          <IconButton label="Write a script" icon={FileCode} onClick={() => setNaming(true)} />
          <IconButton label="Upload a script" icon={Upload} onClick={uploadScript} />
        </Group>
        {registered && (
          <Group
            title="On the server"
            kind="server"
            items={registered.services.map((service) => ({ name: service.name, about: placeOf(service) }))}
            opened={opened}
            empty="What is registered by the server's REST API is listed here."
          />
        )}
        <Group
          title="DQCore, built in"
          kind="service"
          items={BUILT_INS.map(({ name, label }) => ({ name, about: label }))}
          opened={opened}
        />
      </nav>
      <div className={styles.detail}>
        {onServer ? (
          <ServerService service={onServer} scripts={registered?.scripts ?? []} />
        ) : (
          <Detail key={JSON.stringify(opened)} opened={opened} registry={registry} />
        )}
      </div>
      {isNaming && <NewScript onClose={() => setNaming(false)} />}
    </div>
  );
}

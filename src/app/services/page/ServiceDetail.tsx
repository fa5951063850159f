import { Bookmark, Download, Pencil } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { Category, NamedEntry, ServiceDefinition } from '../../../services/definition';
import { isBuiltIn, type Service } from '../../../services/lookup';
import type { ServiceRule } from '../../../workspace/records';
import { deleteRule, deleteService, saveRule, saveService } from '../../../workspace/registry.browser';
import { Button } from '../../ui/Button';
import { saveFile } from '../../ui/save-file';
import { Status } from '../../ui/Status';
import { CATEGORY_LOOKS } from '../categories';
import { RuleDialog } from '../RuleDialog';
import { DeleteButton, Heading } from './Heading';
import styles from './page.module.css';
import { openEntry } from './store';
import { TryRow } from './TryRow';

function Entries({
  title,
  entries,
}: {
  title: string;
  entries?: (NamedEntry & { category?: Category })[] | null;
}): ReactNode {
  if (!entries?.length) return null;
  return (
    <section>
      <h3>{title}</h3>
      <dl className={styles.terms}>
        {entries.map(({ name, description, category }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {category && <Status tone={CATEGORY_LOOKS[category].tone}>{CATEGORY_LOOKS[category].label}</Status>}
              {description}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function ServiceEntries({ service }: { service: Service }): ReactElement {
  return (
    <>
      {service.description && <p>{service.description}</p>}
      <Entries title="Inputs" entries={service.inputColumns} />
      <Entries title="Parameters" entries={service.parameters} />
      <Entries title="Outputs" entries={service.outputColumns} />
      <Entries title="Tags" entries={service.tags} />
    </>
  );
}

const exportAsJson = (named: { name: string }): void =>
  saveFile(new Blob([`${JSON.stringify(named, null, 2)}\n`], { type: 'application/json' }), `${named.name}.json`);

function CustomActions({ service }: { service: ServiceDefinition }): ReactElement {
  const { name } = service;
  return (
    <>
      <Button icon={Pencil} onClick={() => openEntry({ kind: 'form', start: service, replaces: name })}>
        Edit
      </Button>
      <Button icon={Download} onClick={() => exportAsJson(service)}>
        Export
      </Button>
      <DeleteButton name={name} remove={() => deleteService(name)} restore={() => saveService(service)} />
    </>
  );
}

export function ServiceDetail({ service, rule }: { service: Service; rule?: ServiceRule }): ReactElement {
  const [isSaving, setSaving] = useState(false);
  const about = isBuiltIn(service)
    ? `${service.label}. Built in, so it runs on this computer and cannot be changed.`
    : service.location;
  return (
    <>
      <Heading title={rule?.name ?? service.name} about={rule ? `A rule on ${service.name}` : about}>
        <Button icon={rule ? Pencil : Bookmark} onClick={() => setSaving(true)}>
          {rule ? 'Edit' : 'Save as a rule'}
        </Button>
        {rule && <DeleteButton name={rule.name} remove={() => deleteRule(rule.name)} restore={() => saveRule(rule)} />}
        {!rule && !isBuiltIn(service) && <CustomActions service={service} />}
      </Heading>
      <div className={styles.columns}>
        <div>
          <ServiceEntries service={service} />
        </div>
        <TryRow service={service} parameters={rule?.parameters} />
      </div>
      {isSaving && (
        <RuleDialog
          service={service}
          parameters={rule?.parameters}
          replaces={rule?.name}
          onClose={() => setSaving(false)}
        />
      )}
    </>
  );
}

import { type ReactElement, type ReactNode, useState } from 'react';
import { listed } from '../../../errors/wording';
import type { Flow } from '../../../flow/flow';
import type { ServiceNode } from '../../../nodes/dq-service';
import type { CallNode } from '../../../nodes/govern-call';
import { hostedAt } from '../../../services/definition';
import { project } from '../../../workspace/active.browser';
import { type Destination, isEmpty } from '../../../workspace/consents.browser';
import { TableUses } from '../../databases/TableUses';
import { activeEnvironment } from '../../environment/store';
import { CONNECTION } from '../../environment/values';
import { Status } from '../../ui/Status';
import { ValueFields } from '../EntryFields';
import { FormDialog } from '../FormDialog';
import { Printout } from '../Printout';
import styles from '../services.module.css';
import type { PropertyUse } from './properties';
import { type Purpose, type ConsentQuestion, useQuestion } from './question';
import { namesSent } from './service-needs';
import { namesInRequest, SYSTEM_PARAMETERS } from './uses';

const all = (names: string[]): string => listed(names, 'and', Infinity);
const withValues = (names: string[]): string => `, with ${all(names.map((one) => `\${${one}}`))}`;

/** It names every property, since a flow from a stranger may ask for one that was meant for another host. */
function whatIsSent(flow: Flow, { node: name, isProxy }: Destination): string {
  const node = flow.nodes.find((candidate) => candidate.name === name);
  const service = flow.services?.find((candidate) => candidate.name === node?.service);
  const call = { ...(node as CallNode), ...(!isProxy && { proxy: undefined }) };
  const names = service ? namesSent(service, node as ServiceNode) : namesInRequest(call);
  const columns = Object.values((node as ServiceNode).inputs ?? {});
  const what = columns.length > 0 ? `each row's ${all(columns)}` : 'its calls';
  const values = names.length > 0 ? `${withValues(names)},` : '';
  return `${name} sends ${what}${values} ${isProxy ? 'through the proxy' : 'to'}`;
}

function whatIsRun({ nodes, services = [] }: Flow, module: string): string {
  const names = services
    .filter(({ location }) => hostedAt(location)?.module === module)
    .flatMap((service) =>
      nodes.flatMap((node) => (node.service === service.name ? namesSent(service, node as ServiceNode) : [])),
    );
  return `Run the script ${module}.py${names.length > 0 ? withValues([...new Set(names)]) : ''}`;
}

function aboutProperty({ name, addresses }: PropertyUse): string {
  if (name === 'governUrl') return `Govern's address. It is saved in the environment ${activeEnvironment().name}.`;
  const use = CONNECTION.includes(name) ? "From Govern's Profile > API Key" : `For ${all(addresses)}`;
  return `${use}. Kept until this tab closes.`;
}

const WORDS: Record<Purpose, { subject: string; action: string; allowing: string }> = {
  run: { subject: 'This run', action: 'Run', allowing: 'Allow and run' },
  trial: { subject: 'This call', action: 'Send', allowing: 'Send' },
  rest: { subject: 'Sending the rest', action: 'Send', allowing: 'Allow and send' },
  copy: { subject: 'A copy', action: 'Fetch', allowing: 'Allow and fetch' },
};

function wordsOf(question: ConsentQuestion): { title: string; description: string; action: string } {
  const { purpose, tables = [] } = question;
  const { subject, action, allowing } = WORDS[purpose];
  if (isEmpty(question)) {
    const description = `They are never saved with the flow. The environment is ${activeEnvironment().name}.`;
    return { title: `${subject} needs some values`, description, action };
  }
  if (purpose === 'trial')
    return { title: 'Send this call?', description: 'Nothing has been sent yet.', action: allowing };
  if (purpose === 'copy')
    return {
      title: 'Fetch a copy to design on?',
      description: 'It only reads, and the copy stays in this browser.',
      action: allowing,
    };
  return {
    title: 'Allow this flow to do the following?',
    description: `Nothing has been sent or run yet. Your answer holds for this flow in this browser, until ${tables.length > 0 ? 'any of this' : 'an address or a script'} changes${project ? ', or someone else changes the flow' : ''}.`,
    action: allowing,
  };
}

function Asked({ question }: { question: ConsentQuestion }): ReactElement {
  const { of, purpose, tables = [], destinations, scripts, isOnMachine, missing, parameters, answer } = question;
  const [values, setValues] = useState(parameters);
  const onChange = (name: string, value: string): void => setValues({ ...values, [name]: value });
  return (
    <FormDialog
      {...wordsOf(question)}
      wide={scripts.length > 0}
      submit={async () => answer(values)}
      onClose={() => answer()}
    >
      <TableUses uses={tables} isCopy={purpose === 'copy'} />
      {destinations.map((destination) => (
        <p key={`${destination.node} ${destination.address}`} className={styles.asked}>
          <span>
            {whatIsSent(of.flow, destination)} <strong>{destination.host}</strong>
          </span>{' '}
          {destination.address !== destination.host && <code>{destination.address}</code>}{' '}
          {destination.isWrite && <Status tone="warned">This writes to Govern, and Sluice cannot undo it.</Status>}
        </p>
      ))}
      {scripts.length > 0 && isOnMachine && (
        <Status tone="warned">Scripts run on this computer's python3, and can reach your files and the network.</Status>
      )}
      {scripts.map(({ module, source }) => (
        <Printout key={module} label={whatIsRun(of.flow, module)} text={source} />
      ))}
      {Object.keys(parameters).length > 0 && (
        <ValueFields
          entries={Object.keys(parameters).map((name) =>
            SYSTEM_PARAMETERS.includes(name)
              ? { name, default: 'YYYY-MM-DD HH:MM:SS', description: "If it is left empty, the run's start." }
              : { name, isRequired: true, description: 'An execution parameter, for this time only.' },
          )}
          {...{ values, onChange }}
        />
      )}
      {missing.length > 0 && (
        <ValueFields
          isSecret
          entries={missing.map((use) => ({
            name: use.name,
            isRequired: CONNECTION.includes(use.name),
            description: aboutProperty(use),
          }))}
          {...{ values, onChange }}
        />
      )}
    </FormDialog>
  );
}

export function RunQuestion(): ReactNode {
  const { question } = useQuestion();
  return question && <Asked question={question} />;
}

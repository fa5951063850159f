import { type ReactElement, type ReactNode, useState } from 'react';
import { listed } from '../../../errors/wording';
import type { Flow } from '../../../flow/flow';
import type { ServiceNode } from '../../../nodes/dq-service';
import { ValueFields } from '../EntryFields';
import { FormDialog } from '../FormDialog';
import { Printout } from '../Printout';
import styles from '../services.module.css';
import { type Question, useQuestion } from './question';

function whatIsSent(flow: Flow, name: string): string {
  const node: ServiceNode | undefined = flow.nodes.find((candidate) => candidate.name === name);
  const columns = Object.values(node?.inputs ?? {});
  const signsIn = flow.services?.some((service) => service.name === node?.service && service.credentials);
  const what = columns.length > 0 ? `each row's ${listed(columns, 'and', Infinity)}` : 'its calls';
  return `${name} sends ${what}${signsIn ? ', with a sign-in,' : ''} to`;
}

function Asked({ question: { of, destinations, scripts, missing, answer } }: { question: Question }): ReactElement {
  const [values, setValues] = useState<Record<string, string>>({});
  const needsConsent = destinations.length + scripts.length > 0;
  return (
    <FormDialog
      title={needsConsent ? 'Allow this flow to do the following?' : 'This run needs some values'}
      description={
        needsConsent
          ? 'Nothing has been sent or run yet. Your answer holds for this flow in this browser, until an address or a script changes.'
          : 'They are never saved with the flow.'
      }
      action={needsConsent ? 'Allow and run' : 'Run'}
      wide={scripts.length > 0}
      submit={async () => answer(values)}
      onClose={() => answer()}
    >
      {destinations.map(({ node, host, address }) => (
        <p key={`${node} ${address}`} className={styles.asked}>
          <span>
            {whatIsSent(of.flow, node)} <strong>{host}</strong>
          </span>{' '}
          {address !== host && <code>{address}</code>}
        </p>
      ))}
      {scripts.map(({ module, source }) => (
        <Printout key={module} label={`Run the script ${module}.py`} text={source} />
      ))}
      <ValueFields
        isSecret
        entries={missing.map(({ name, addresses }) => ({
          name,
          description: `For ${listed(addresses, 'and', Infinity)}. Kept until this tab closes.`,
        }))}
        values={values}
        onChange={(name, value) => setValues({ ...values, [name]: value })}
      />
    </FormDialog>
  );
}

export function RunQuestion(): ReactNode {
  const { question } = useQuestion();
  return question && <Asked question={question} />;
}

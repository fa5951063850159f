import { Tabs } from 'radix-ui';
import { type ReactElement, useState } from 'react';
import type { Problem } from '../../errors/sluice-error';
import type { CallNode } from '../../nodes/govern-call';
import { ProblemNotes } from '../inspector/ProblemNote';
import { Sheet } from '../ui/Sheet';
import type { CompletionScope } from './completion';
import styles from './dialog.module.css';
import { OutputTab } from './OutputTab';
import { ProxyTab } from './ProxyTab';
import { RequestTab } from './RequestTab';
import { ResponseTab } from './ResponseTab';
import { CallScope } from './TemplateInput';
import { TryCall } from './TryCall';

interface CallDialogProps {
  node: CallNode;
  scope: CompletionScope;
  problems: readonly Problem[];
  /** It follows a target, so nothing takes its columns. */
  publishes: boolean;
  onClose: () => void;
}

export function CallDialog({ node, scope, problems, publishes, onClose }: CallDialogProps): ReactElement {
  const [sample, setSample] = useState('');
  const tabs = Object.entries({
    Request: <RequestTab node={node} />,
    ...(!publishes && {
      Response: <ResponseTab node={node} fields={scope.fields} sample={sample} onSample={setSample} />,
      Output: <OutputTab node={node} fields={scope.fields} />,
    }),
    Proxy: <ProxyTab node={node} />,
  });
  return (
    <Sheet
      title={`Govern API Call: ${node.name}`}
      description="Changes apply as you make them. Type ${ to put in a field, a property or a parameter."
      onClose={onClose}
    >
      <div className={styles.editor}>
        <Tabs.Root defaultValue="Request" className={styles.tabs}>
          <Tabs.List aria-label="Parts of the call">
            {tabs.map(([name]) => (
              <Tabs.Trigger key={name} value={name}>
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <CallScope value={scope}>
            {tabs.map(([name, content]) => (
              <Tabs.Content key={name} value={name}>
                {content}
              </Tabs.Content>
            ))}
          </CallScope>
          <ProblemNotes problems={problems.slice(0, 2)} isCalm />
        </Tabs.Root>
        <TryCall node={node} onReply={setSample} />
      </div>
    </Sheet>
  );
}

import { Pencil } from 'lucide-react';
import { lazy, type ReactElement, Suspense, useState } from 'react';
import { listed } from '../../errors/wording';
import { addedColumns } from '../../govern/call';
import { ASSETS_OF_A_TYPE, PUBLISH_RESULTS, type ReadyCall } from '../../govern/ready-calls';
import { RESULT_FIELDS } from '../../govern/rule-results';
import type { CallNode } from '../../nodes/govern-call';
import { hasRole } from '../../nodes/registry';
import { activeEnvironment } from '../environment/store';
import { useSettings } from '../environment/values';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame, Note } from '../inspector/fields/Frame';
import { useGraph } from '../inspector/use-graph';
import { editFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { notifyOf } from '../ui/notices';
import { Status } from '../ui/Status';
import { AssetType, focusCall } from './AssetList';
import { withReadyCall } from './edits';
import styles from './govern.module.css';
import { instanceOf } from './lists';
import { RuleUids } from './RuleUids';
import { isStandIn, STAND_IN_LABEL } from './stand-in';

const CallDialog = lazy(async () => ({ default: (await import('./CallDialog')).CallDialog }));

function ReadyCalls({ node }: { node: CallNode }): ReactElement {
  function choose(ready: ReadyCall): void {
    try {
      editFlow((flow) => withReadyCall(flow, node, ready));
      focusCall();
    } catch (error) {
      notifyOf(error);
    }
  }
  return (
    <>
      <Note>Or start from a ready call:</Note>
      {[ASSETS_OF_A_TYPE, PUBLISH_RESULTS].map((ready) => (
        <button key={ready.label} type="button" className={styles.ready} onClick={() => choose(ready)}>
          <strong>{ready.label}</strong> <small>{ready.help}</small>
        </button>
      ))}
    </>
  );
}

function Summary({ node, when }: { node: CallNode; when: string }): ReactElement {
  const { method = 'GET', path, parameters = [], url, proxy } = node;
  const [instance, added] = [instanceOf(node), addedColumns(node)];
  const lines = [
    ['Instance', `${instance || 'Not set'}${url === undefined ? ` (${activeEnvironment().name})` : ''}`],
    ['Proxy', proxy?.url],
    ...parameters.map((one) =>
      one.in === 'body' ? ['Body', 'JSON'] : [one.name, String(one.value ?? '') || 'Not set'],
    ),
    ['Called', when],
    ['Adds', added.length > 0 ? listed(added) : undefined],
  ];
  return (
    <div className={styles.summary}>
      <code>
        <b>{method}</b> {path}
      </code>
      <dl>
        {lines.map(
          ([name, value], index) =>
            value !== undefined && (
              <div key={index}>
                <dt>{name}</dt> <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      {isStandIn(instance) && <Status tone="warned">{STAND_IN_LABEL}</Status>}
    </div>
  );
}

/** The inspector is too narrow for a call, so it shows a summary, and opens a dialog. */
export function CallEditor({ node, columns, problems }: EditorProps<string> & { node: CallNode }): ReactElement {
  const [graph, settings, [isOpen, setOpen]] = [useGraph(), useSettings(), useState(false)];
  const target = graph.publishes(node) ? graph.input(node) : undefined;
  const fields = target ? RESULT_FIELDS : columns;
  const when = target
    ? 'For each rule, after the load'
    : node.from === undefined
      ? 'Once a run'
      : 'For each row, on Run';
  return (
    <>
      <Frame field={{ label: 'Call' }}>
        {node.path && <Summary node={node} when={when} />}
        <Button icon={Pencil} onClick={() => setOpen(true)}>
          {node.path ? 'Edit the call' : 'Set up the call'}
        </Button>
        {!node.path && <ReadyCalls node={node} />}
      </Frame>
      {node.from === undefined && <AssetType node={node} />}
      {target && node.path && (
        <div className={styles.rules}>
          <RuleUids node={node} rules={graph.path(target).filter((other) => hasRole(other, 'constraint'))} />
        </div>
      )}
      <Suspense>
        {isOpen && (
          <CallDialog
            {...{ node, problems }}
            scope={{ fields, settings }}
            publishes={Boolean(target)}
            onClose={() => setOpen(false)}
          />
        )}
      </Suspense>
    </>
  );
}

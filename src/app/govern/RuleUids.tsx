import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Named } from '../../govern/reading';
import type { CallNode } from '../../nodes/govern-call';
import type { FlowNode } from '../../nodes/kind';
import { setValues } from '../inspector/field-edits';
import { Frame, Note } from '../inspector/fields/Frame';
import { EntryFields } from '../services/EntryFields';
import { useTask } from '../services/use-task';
import { useLastRun } from '../state/run-store';
import { IconButton } from '../ui/Button';
import form from '../environment/form.module.css';
import { NamedPicker, ListPicker } from './ListPicker';
import { listOf } from './lists';
import { Waiting } from './Waiting';

/** Says which of Govern's rules each constraint before a publishing node is. */
export function RuleUids({
  node,
  rules,
}: {
  node: CallNode;
  rules: (FlowNode & { governUid?: string })[];
}): ReactElement {
  const [[typeUid, setTypeUid], task] = [useState<string>(), useTask<Named[]>()];
  const { run, stale } = useLastRun();
  const { sent = [], skipped = [] } = (stale ? undefined : run?.summary?.published?.[node.name]) ?? {};
  const pickType = (uid: string): void => {
    setTypeUid(uid);
    task.start(() => listOf(node, { assetsOf: uid }));
  };
  if (rules.length === 0) return <Note>Add a rule on the way to the target, and its counts can be published.</Note>;
  return (
    <Frame field={{ label: 'Rules in Govern', help: 'A call that uses ${ruleUid} skips a rule that has none.' }}>
      <ListPicker of="types" node={node} label="Asset type of the rules" uid={typeUid} onPick={pickType} />
      <Waiting task={task} />
      <EntryFields
        entries={rules}
        note={({ name }) =>
          sent.includes(name) ? 'Published by the last run' : skipped.includes(name) && 'Skipped by the last run'
        }
        control={(rule, id) =>
          task.result ? (
            <div className={form.spread}>
              <NamedPicker
                id={id}
                label={`Rule for ${rule.name}`}
                list={task.result}
                uid={rule.governUid}
                onPick={(governUid) => setValues(rule, { governUid })}
              />
              {rule.governUid && (
                <IconButton
                  label={`Do not publish ${rule.name}`}
                  icon={X}
                  onClick={() => setValues(rule, { governUid: undefined })}
                />
              )}
            </div>
          ) : (
            <input
              id={id}
              placeholder="Its uid"
              spellCheck={false}
              value={rule.governUid ?? ''}
              onChange={({ target }) => setValues(rule, { governUid: target.value || undefined }, id)}
            />
          )
        }
      />
    </Frame>
  );
}

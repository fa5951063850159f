import type { ReactElement } from 'react';
import type { Flow } from '../../flow/flow';
import { entriesOf } from '../../flow/source-files';
import type { SourceNode } from '../../nodes/source';
import { idOf } from '../../nodes/stewardship';
import { type ScheduledDelivery, INBOX } from '../../project/schedules/schedule';
import { project } from '../../workspace/active.browser';
import { FormRow } from '../environment/form';
import styles from './schedule.module.css';

const fileSources = ({ nodes }: Flow): SourceNode[] => nodes.filter((node) => entriesOf(node as SourceNode).length > 0);

/** Names like that of the source's file, whatever their date. */
function patternOf(source?: SourceNode): string {
  const name = entriesOf(source)[0]?.split('/').at(-1) ?? '*';
  return name.includes('*') ? name : name.replace(/([-_ ]*\d[\d_ -]*)?((\.[a-z]\w*)*)$/i, '*$2');
}

export function firstDelivery(id: string, flow: Flow): ScheduledDelivery | undefined {
  const [source] = fileSources(flow);
  return source && { source: idOf(source), folder: `${INBOX}/${id}`, pattern: patternOf(source), quietSeconds: 30 };
}

interface DeliveryFieldsProps {
  flow: Flow;
  delivery: ScheduledDelivery;
  onChange: (delivery: ScheduledDelivery) => void;
}

export function DeliveryFields({ flow, delivery, onChange }: DeliveryFieldsProps): ReactElement {
  const [sources, { source, folder, pattern, quietSeconds }] = [fileSources(flow), delivery];
  const set = (values: Partial<ScheduledDelivery>): void => onChange({ ...delivery, ...values });
  const place = folder.startsWith(INBOX) ? `It is in ${project?.path}. ` : '';
  return (
    <>
      {sources.length > 1 && (
        <FormRow label="For the source">
          {(id) => (
            <select
              id={id}
              value={source}
              onChange={({ target: { value } }) =>
                set({ source: value, pattern: patternOf(sources.find((one) => idOf(one) === value)) })
              }
            >
              {sources.map((node) => (
                <option key={node.name} value={idOf(node)}>
                  {node.name}
                </option>
              ))}
            </select>
          )}
        </FormRow>
      )}
      <FormRow label="Folder" note={`${place}Each file loads once, also those that are there now.`}>
        {(id) => <input id={id} required value={folder} onChange={({ target }) => set({ folder: target.value })} />}
      </FormRow>
      <FormRow label="Files named">
        {(id) => (
          <div className={styles.line}>
            <input id={id} required value={pattern} onChange={({ target }) => set({ pattern: target.value })} />
            <label>
              once unchanged for
              <input
                type="number"
                required
                min={1}
                max={3600}
                defaultValue={quietSeconds}
                onChange={({ target }) => set({ quietSeconds: target.valueAsNumber })}
              />
              seconds
            </label>
          </div>
        )}
      </FormRow>
    </>
  );
}

import type { ReactElement } from 'react';
import type { CallNode } from '../../nodes/govern-call';
import { Tick } from '../environment/form';
import { setValues } from '../inspector/field-edits';
import shared from '../services/services.module.css';
import styles from './dialog.module.css';
import { TransformBuilder, type TransformBuilderProps } from './TransformBuilder';

const FIELDS = [
  ['statusField', 'Status Field Name'],
  ['bodyField', 'Body Field Name'],
  ['contentTypeField', 'Content Type Field Name'],
] as const;

export function ResponseTab({ node, ...builder }: TransformBuilderProps & { node: CallNode }): ReactElement {
  return (
    <>
      <div className={styles.thirds}>
        {FIELDS.map(([key, label]) => (
          <label key={key} className={shared.labelled}>
            {label}
            <input
              placeholder="No column"
              value={node[key] ?? ''}
              onChange={({ target }) => setValues(node, { [key]: target.value || undefined }, key)}
            />
          </label>
        ))}
      </div>
      <Tick
        checked={node.transform !== undefined}
        onChange={(isOn) => setValues(node, { transform: isOn ? {} : undefined })}
      >
        Transform Response before Output: make columns from values in the reply
      </Tick>
      {node.transform && <TransformBuilder node={node} {...builder} />}
    </>
  );
}

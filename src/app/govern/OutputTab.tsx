import type { ReactElement } from 'react';
import { listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import { addedColumns } from '../../govern/call';
import type { CallNode } from '../../nodes/govern-call';
import { Tick } from '../environment/form';
import form from '../environment/form.module.css';
import { setValues } from '../inspector/field-edits';
import { Note } from '../inspector/fields/Frame';
import { Button } from '../ui/Button';
import styles from './dialog.module.css';

export function OutputTab({ node, fields }: { node: CallNode; fields: readonly string[] }): ReactElement {
  const passed = node.passThrough ?? fields;
  const has = (list: readonly string[], name: string): boolean => list.some((other) => sameName(other, name));
  const offered = [...fields, ...passed.filter((name) => !has(fields, name))];
  const pass = (passThrough?: string[]): void => setValues(node, { passThrough });
  const toggle = (name: string, isOn: boolean): void =>
    pass(offered.filter((other) => (other === name ? isOn : has(passed, other))));
  const output = [...passed, ...addedColumns(node)];
  return (
    <>
      <div className={form.spread}>
        <h3>Fields to pass through</h3>
        <Button onClick={() => pass()}>All</Button>
        <Button onClick={() => pass([])}>None</Button>
      </div>
      <div role="group" aria-label="Fields to pass through" className={styles.ticks}>
        {offered.map((name) => (
          <Tick key={name} checked={has(passed, name)} onChange={(isOn) => toggle(name, isOn)}>
            {name}
          </Tick>
        ))}
      </div>
      {offered.length === 0 && <Note>No field reaches this node, so its columns all come from the reply.</Note>}
      <hr />
      <h3>Columns that leave the node</h3>
      <p>{output.length > 0 ? listed(output, 'and', Infinity) : 'None yet. Make some on the Response tab.'}</p>
    </>
  );
}

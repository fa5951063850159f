import type { ReactElement } from 'react';
import { sameName } from '../../expression/column';
import { type MatchNode, type Survival, SURVIVALS } from '../../nodes/match';
import { setValues } from '../inspector/field-edits';
import type { EditorProps } from '../inspector/fields/editor';
import fields from '../inspector/fields/fields.module.css';
import { Frame } from '../inspector/fields/Frame';

/** Which of a column's values a merge keeps, in every group. */
export function SurvivalSelect({ node, column }: { node: MatchNode; column: string }): ReactElement {
  const rules = Object.entries(node.survive ?? {});
  const choose = (rule: string): void => {
    const kept = [...rules.filter(([name]) => !sameName(name, column)), ...(rule ? [[column, rule as Survival]] : [])];
    setValues(node, { survive: kept.length > 0 ? Object.fromEntries(kept) : undefined });
  };
  return (
    <select
      aria-label={`Surviving ${column}`}
      className={fields.select}
      value={rules.find(([name]) => sameName(name, column))?.[1] ?? ''}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="">the survivor’s</option>
      {SURVIVALS.map((rule) => (
        <option key={rule} value={rule}>
          the {rule}
        </option>
      ))}
    </select>
  );
}

export function SurvivalEditor({
  node,
  field,
  value = {},
  columns,
}: EditorProps<Record<string, Survival>>): ReactElement {
  const gone = Object.keys(value).filter((name) => !columns.some((column) => sameName(column, name)));
  return (
    <Frame
      field={field}
      note="The survivor is the first of the fullest rows. Its empty cells are filled from the others."
    >
      {[...columns, ...gone].map((column) => (
        <div key={column} className={fields.pair}>
          <span>{column}</span>
          <SurvivalSelect node={node} column={column} />
        </div>
      ))}
    </Frame>
  );
}

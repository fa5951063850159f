import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ColumnKind } from '../../expression/column';
import fieldStyles from '../inspector/fields/fields.module.css';
import { COMMON_PATTERNS } from '../inspector/fields/formats';
import { ListInput } from '../inspector/fields/ValuesEditor';
import { IconButton } from '../ui/Button';
import { asOptions } from '../ui/options';
import { Picker } from '../ui/Picker';
import styles from './Builder.module.css';
import { checkOf, checksIn, familiesFor, type Operand } from './checks';
import { type Clause, literalOf, takesList, typedValues, withCheck, withColumn } from './model';

export interface Columns {
  columns: readonly string[];
  kindOfColumn: (column: string) => ColumnKind | undefined;
}

interface ValueProps extends Pick<Columns, 'columns'> {
  label: string;
  operand: Operand;
  value: string;
  onChange: (value: string) => void;
}

function Value({ label, operand, value, columns, onChange }: ValueProps): ReactElement {
  const picking = { label, value, onPick: onChange };
  if (operand === 'column') return <Picker {...picking} placeholder="Column" options={asOptions(columns)} />;
  if (operand === 'pattern')
    return <Picker {...picking} placeholder="Pattern" options={COMMON_PATTERNS} isCode onType={onChange} />;
  return (
    <input
      aria-label={label}
      type={operand === 'date' ? 'date' : 'text'}
      max={operand === 'date' ? '9999-12-31' : undefined}
      value={value}
      placeholder={operand === 'number' ? 'Number' : 'Text'}
      spellCheck={false}
      aria-invalid={value !== '' && !literalOf(operand, value)}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

function hintFor(operand: Operand, values: readonly string[]): string | undefined {
  const unfit = values.find((value) => !literalOf(operand, value));
  if (!unfit) return unfit === '' ? 'It needs a value before it can run.' : undefined;
  return operand.startsWith('number')
    ? `"${unfit}" is no number. Write it like 1234.5 or 50%.`
    : 'A value cannot hold a tab.';
}

interface ClauseRowProps extends Columns {
  label: string;
  clause: Clause;
  onChange: (clause: Clause) => void;
  onRemove: () => void;
}

export function ClauseRow({ label, clause, columns, kindOfColumn, onChange, onRemove }: ClauseRowProps): ReactElement {
  const check = checkOf(clause.check);
  const { operand } = check;
  const kind = kindOfColumn(clause.column);
  const values = typedValues(clause);
  const hint = operand && clause.column !== '' && hintFor(operand, values);
  const set = (next: string[] = []): void => onChange({ ...clause, values: next });
  return (
    <div role="group" aria-label={label} className={styles.clause}>
      <Picker
        label="Column"
        value={clause.column}
        placeholder="Choose a column"
        options={asOptions(columns)}
        onPick={(column) => onChange(withColumn(clause, column, kindOfColumn(column)))}
      />
      <div className={styles.test} data-operand={check.isRange ? 'range' : operand}>
        <select
          aria-label="Test"
          className={fieldStyles.select}
          value={check.key}
          onChange={({ target }) => onChange(withCheck(clause, target.value))}
        >
          {[...new Set([...familiesFor(kind), check.family])].map((family) => (
            <optgroup key={family} label={family}>
              {checksIn(family).map(({ key, label: words, dateLabel = words }) => (
                <option key={key} value={key}>
                  {kind === 'date' ? dateLabel : words}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        {takesList(check) && (
          <ListInput label="Values" values={clause.values} placeholder="One on each line" onChange={set} />
        )}
        {operand &&
          !takesList(check) &&
          values.map((value, place) => (
            <Value
              key={place}
              label={check.isRange ? (['From', 'To'][place] ?? '') : 'Value'}
              {...{ operand, value, columns }}
              onChange={(typed) => set(values.with(place, typed))}
            />
          ))}
        {hint && <p className={fieldStyles.note}>{hint}</p>}
      </div>
      <IconButton label={`Remove ${label.toLowerCase()}`} icon={X} repeats={false} onClick={onRemove} />
    </div>
  );
}

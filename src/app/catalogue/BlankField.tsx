import type { ReactElement } from 'react';
import type { Answers, Blank } from '../../catalogue/blanks';
import { ColumnsEditor } from '../inspector/fields/columns';
import styles from '../inspector/fields/fields.module.css';
import { Frame } from '../inspector/fields/Frame';
import { ListInput } from '../inspector/fields/ValuesEditor';
import { asOptions } from '../ui/options';
import { Picker } from '../ui/Picker';

interface BlankFieldProps {
  id: string;
  blank: Blank;
  columns: readonly string[];
  example: Answers[string];
  answer: Answers[string];
  onChange: (answer: Answers[string]) => void;
}

function Control({ id, blank: { type, label }, columns, example, answer, onChange }: BlankFieldProps): ReactElement {
  const values = [answer ?? []].flat();
  const [value = ''] = values;
  if (type === 'list') return <ListInput {...{ id, values, onChange }} placeholder="One on each line" />;
  if (type === 'column')
    return (
      <Picker {...{ id, label, value }} placeholder="Choose a column" options={asOptions(columns)} onPick={onChange} />
    );
  return (
    <input
      id={id}
      type={type === 'date' ? 'date' : 'text'}
      value={value}
      placeholder={`Such as ${String(example)}`}
      spellCheck={false}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function BlankField(props: BlankFieldProps): ReactElement {
  const { id, blank, columns, answer, onChange } = props;
  return (
    <div className={styles.field} data-type={blank.type}>
      {blank.type === 'columns' ? (
        <ColumnsEditor {...{ id, columns }} field={blank} value={[answer ?? []].flat()} set={onChange} />
      ) : (
        <Frame id={id} field={blank}>
          <Control {...props} />
        </Frame>
      )}
    </div>
  );
}

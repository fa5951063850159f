import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { sameName } from '../../expression/column';
import { freeColumnName } from '../../flow/line-up';
import type { Brought, LookupNode } from '../../nodes/lookup';
import { isAmountName } from '../../profile/names';
import { LongList } from '../inspector/controls/LongList';
import { unlessEmpty } from '../inspector/field-edits';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame, Note } from '../inspector/fields/Frame';
import { useColumnKinds } from '../inspector/use-column-kinds';
import { useAnalysis } from '../state/analysis-store';
import { Button, IconButton } from '../ui/Button';
import { Menu, MenuItem } from '../ui/Menu';
import { asOptions } from '../ui/options';
import { Picker } from '../ui/Picker';
import { NameInput } from './NameInput';
import styles from './tables.module.css';
import { nameOfTotal, type Total, totalIn, TOTALS, totalText } from './totals';

export function BringEditor({ node, field, value = [], columns, set, type }: EditorProps<Brought[]>): ReactElement {
  const { node: table = '', columns: key = [], table: list } = (node as LookupNode).references ?? {};
  const theirs = useAnalysis(({ analysis }) => analysis.columns[table]?.[list ?? 'out']) ?? [];
  const kindOf = useColumnKinds(table);
  if (theirs.length === 0 && value.length === 0) return <Frame field={field} note="Choose a table to look in first." />;

  const placeOf = (column: string): number => value.findIndex(({ from }) => sameName(from ?? '', column));
  const others = theirs.filter((column) => !key.some((part) => sameName(part, column)) || placeOf(column) >= 0);
  const gone = value.flatMap(({ from }) => (from && !theirs.some((column) => sameName(column, from)) ? from : []));
  const listed = [...others, ...gone];
  const namesBut = (place = -1): string[] => value.flatMap(({ name }, i) => (i === place ? [] : name));
  // A name that exists would be overwritten, which only the user may ask for.
  const freeName = (base: string, place?: number): string => freeColumnName(base, [...columns, ...namesBut(place)]);
  const isOwn = (name: string): boolean => columns.some((column) => sameName(column, name));
  const remove = (place: number): void => set(unlessEmpty(value.toSpliced(place, 1)));
  const tick = (from: string): void =>
    set([...value, { name: freeName(isOwn(from) ? `${table}_${from}` : from), from }]);
  const addTotal = (of: Total['of']): void => {
    const numbers = others.filter((column) => kindOf(column) === 'number');
    const total = { of, column: numbers.find(isAmountName) ?? numbers[0] ?? others[0] ?? theirs[0] };
    set([...value, { name: freeName(nameOfTotal(total, table)), total: totalText(total) }]);
  };

  const naming = (place: number, label: string): ReactElement => {
    const { name } = value[place] as Brought;
    const rename = (to: string): void => set(value.with(place, { ...value[place], name: to }));
    return (
      <>
        <NameInput label={`Name for ${label}`} name={name} others={namesBut(place)} onRename={rename} />
        {isOwn(name) && <Note>It overwrites {name} where a row matches.</Note>}
      </>
    );
  };

  const totalLine = ({ name, total: text = '' }: Brought, place: number): ReactElement => {
    const total = totalIn(text, theirs);
    const pick = (column: string): void => {
      const next = { of: total?.of ?? 'SUM', column };
      const isOurs = total && name === freeName(nameOfTotal(total, table), place);
      set(
        value.with(place, { name: isOurs ? freeName(nameOfTotal(next, table), place) : name, total: totalText(next) }),
      );
    };
    return (
      <li key={place} className={styles.total}>
        <span>{total ? `${TOTALS[total.of]} of` : 'Formula'}</span>
        {!total ? (
          <input
            aria-label={`Formula for ${name}`}
            placeholder="SUM(qty * price)"
            value={text}
            onChange={({ target }) => type(value.with(place, { name, total: target.value }))}
          />
        ) : total.of === 'COUNT' ? (
          <span>the matching rows</span>
        ) : (
          <Picker label={`Column for ${name}`} value={total.column} options={asOptions(theirs)} onPick={pick} />
        )}
        <IconButton label={`Remove ${name}`} icon={X} repeats={false} onClick={() => remove(place)} />
        <span>Named</span>
        {naming(place, name)}
      </li>
    );
  };

  return (
    <Frame field={{ label: field.label }}>
      <div className={styles.bring}>
        <LongList label={field.label} names={listed}>
          {(index) => {
            const column = listed[index] ?? '';
            const place = placeOf(column);
            return (
              <li key={column} className={styles.brought}>
                <label>
                  <input
                    type="checkbox"
                    checked={place >= 0}
                    onChange={() => (place < 0 ? tick(column) : remove(place))}
                  />
                  {column}
                </label>
                {place >= 0 && naming(place, column)}
              </li>
            );
          }}
        </LongList>
      </div>
      <ul aria-label="Totals" className={styles.totals}>
        {value.map((one, place) => one.from === undefined && totalLine(one, place))}
      </ul>
      <Menu align="start" trigger={<Button icon={Plus}>Add a total of the matches</Button>}>
        {Object.entries(TOTALS).map(([of, label]) => (
          <MenuItem key={of} onSelect={() => addTotal(of as Total['of'])}>
            {label}
          </MenuItem>
        ))}
        <MenuItem hint="SUM(qty * price)" onSelect={() => set([...value, { name: freeName('total'), total: '' }])}>
          Formula
        </MenuItem>
      </Menu>
    </Frame>
  );
}

import type { ReactElement } from 'react';
import { sameName } from '../../../expression/column';
import { useSourceDescription } from '../../state/source-description';
import { Picker } from '../../ui/Picker';
import { LongList } from '../controls/LongList';
import type { EditorProps } from '../fields/editor';
import styles from '../fields/fields.module.css';
import { COMMON_DATE_FORMATS } from '../fields/formats';
import { Frame } from '../fields/Frame';
import { type Types, typeSetFor, withType } from './column-types';
import { Setting } from './Setting';
import sourceStyles from './source.module.css';
import { useLayout } from './use-reading';

const kindsWith = (unit?: string): Map<string, string> =>
  new Map(Object.entries({ text: 'Text', number: unit ? `Number in ${unit}` : 'Number', date: 'Date' }));

export function ColumnTypesEditor({ node, field, value, set, type }: EditorProps<Types>): ReactElement {
  const { headers } = useLayout(node);
  const { description } = useSourceDescription(node.name);
  // A type whose column is gone stays in the list, so that it can be taken away.
  const gone = Object.keys(value ?? {}).filter((key) => !headers.some((header) => sameName(header, key)));
  const names = [...headers, ...gone];
  return (
    <Frame field={field}>
      <LongList label="Column types" names={names}>
        {(index) => {
          const name = names[index] ?? '';
          const own = typeSetFor(value, name);
          const { type: detected, unit } = description?.columns.find((column) => column.name === name) ?? {};
          const { kind, format } = own ?? detected ?? {};
          const asType = (choice: string | undefined): string | undefined =>
            choice === 'date' ? `date:${format || 'YYYY-MM-DD'}` : choice;
          return (
            <li key={name} className={`${styles.field} ${sourceStyles.type}`}>
              <Setting
                label={name}
                choices={kindsWith(unit)}
                value={own?.kind}
                detected={detected?.kind}
                onChange={(choice) => set(withType(value, name, asType(choice)))}
              />
              {kind === 'date' && (
                <div className={sourceStyles.format}>
                  <Picker
                    label={`Date format of ${name}`}
                    value={!own && detected?.doubt ? '' : format}
                    placeholder="Choose a format"
                    options={COMMON_DATE_FORMATS}
                    isCode
                    onPick={(picked) => set(withType(value, name, `date:${picked}`))}
                    onType={(typed) => type(withType(value, name, `date:${typed}`))}
                  />
                </div>
              )}
            </li>
          );
        }}
      </LongList>
    </Frame>
  );
}

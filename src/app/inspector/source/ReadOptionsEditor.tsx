import { ChevronRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { forSheet, type ReadOptions } from '../../../files/table';
import { useSourceDescription } from '../../state/source-description';
import { withEntry } from '../with-entry';
import type { EditorProps } from '../fields/editor';
import styles from '../fields/fields.module.css';
import { Frame } from '../fields/Frame';
import { ListInput } from '../fields/ValuesEditor';
import inspectorStyles from '../Inspector.module.css';
import { NO_QUOTE, READ_SETTINGS, type ReadSetting } from './read-settings';
import { Setting } from './Setting';
import { useLayout } from './use-reading';

const choiceOf = (value: ReadOptions[keyof ReadOptions]): string | undefined =>
  value === '' ? NO_QUOTE : Array.isArray(value) ? value.join(', ') : value?.toString();

export function ReadOptionsEditor({ id, node, field, value, set, type }: EditorProps<ReadOptions>): ReactElement {
  const { layout } = useLayout(node);
  const { description } = useSourceDescription(node.name);
  const [isUnfolded, setUnfolded] = useState(false);
  const marks = new Set(description?.columns.flatMap(({ decimalMark }) => decimalMark ?? []));
  const detected: ReadOptions = {
    ...(layout && { quote: '"', escape: '"', headerRows: 1, ...layout }),
    decimalMark: marks.size === 1 ? [...marks][0] : undefined,
  };
  const isSet = ({ key }: ReadSetting): boolean => value?.[key] !== undefined;
  // A file that cannot be read has no layout, and any setting for text may be what mends it.
  const settings = READ_SETTINGS.filter(
    (one) =>
      isSet(one) || (node.connection ? one.key === 'decimalMark' : one.formats.includes(layout?.format ?? 'delimited')),
  );
  const folded = settings.filter((one) => one.isRare && !isSet(one));
  const editorOf = ({ key, label, choices, other, unset, parse = String }: ReadSetting): ReactElement => (
    <Setting
      key={key}
      {...{ label, choices, other, unset }}
      value={choiceOf(value?.[key])}
      detected={choiceOf(detected[key])}
      onChange={(choice) => set(withEntry(value, key, choice && parse(choice)))}
    />
  );
  return (
    <Frame field={node.connection ? { label: field.label } : field}>
      {(layout?.sheets ?? value?.sheet) !== undefined && (
        <Setting
          label="Sheet"
          choices={new Map(layout?.sheets?.map((sheet) => [sheet, sheet]))}
          value={value?.sheet}
          detected={layout?.sheet}
          onChange={(sheet) => set(withEntry(sheet === layout?.sheet ? value : forSheet(value, sheet), 'sheet', sheet))}
        />
      )}
      {settings.filter((one) => isUnfolded || !folded.includes(one)).map(editorOf)}
      <div className={styles.pair}>
        <label htmlFor={id}>Read as empty</label>
        <ListInput
          id={id}
          values={value?.nullMarkers ?? []}
          placeholder="Such as NA, one a line"
          onChange={(markers) => type(withEntry(value, 'nullMarkers', markers))}
        />
      </div>
      {!isUnfolded && folded.length > 0 && (
        <button type="button" className={inspectorStyles.more} onClick={() => setUnfolded(true)}>
          <ChevronRight aria-hidden />
          <strong>More settings</strong>
        </button>
      )}
    </Frame>
  );
}

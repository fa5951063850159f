import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import type { FlowNode } from '../../nodes/kind';
import type { SourceNode } from '../../nodes/source';
import type { ColumnProfile } from '../../profile/types';
import { setValues } from '../inspector/field-edits';
import { COMMON_DATE_FORMATS, dateExample } from '../inspector/fields/formats';
import { typeSetFor, withType } from '../inspector/source/column-types';
import { COLUMN_TYPES } from '../ui/column-types';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../ui/Menu';
import styles from './table.module.css';

/** A column's type, which a source lets one set. */
export function TypeMenu({ column, source }: { column: ColumnProfile; source?: FlowNode & SourceNode }): ReactElement {
  const { name, type } = column;
  const { label, Icon } = COLUMN_TYPES[type.kind];
  const words = (
    <>
      <Icon aria-hidden />
      {label}
    </>
  );
  if (!source) return <span className={styles.type}>{words}</span>;
  const set = (choice?: string): void => setValues(source, { types: withType(source.types, name, choice) });
  const formats = new Set([type.format ?? [], COMMON_DATE_FORMATS.map(({ value }) => value)].flat());
  const trigger = (
    <button type="button" className={styles.type} aria-label={`Type of ${name}: ${label}`} title={type.format}>
      {words}
      <ChevronDown aria-hidden />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {(['text', 'number'] as const).map((kind) => (
        <MenuItem key={kind} icon={COLUMN_TYPES[kind].Icon} onSelect={() => set(kind)}>
          {COLUMN_TYPES[kind].label}
        </MenuItem>
      ))}
      <MenuLabel>Date, written as</MenuLabel>
      {[...formats].map((format) => (
        <MenuItem
          key={format}
          icon={COLUMN_TYPES.date.Icon}
          hint={dateExample(format)}
          onSelect={() => set(`date:${format}`)}
        >
          {format}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem disabled={!typeSetFor(source.types, name)} onSelect={() => set()}>
        Detect from the values
      </MenuItem>
    </Menu>
  );
}

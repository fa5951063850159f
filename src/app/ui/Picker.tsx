import { useCombobox } from 'downshift';
import { ChevronDown } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type ReactElement, useRef, useState } from 'react';
import { formatCount } from '../../errors/wording';
import floating from './floating.module.css';
import { matchingOptions, type Option } from './options';
import styles from './Picker.module.css';

const MOST_SHOWN = 100;

interface PickerProps {
  label: string;
  options: readonly Option[];
  onPick: (value: string) => void;
  id?: string;
  value?: string;
  placeholder?: string;
  /** Makes any text a value. Without it, typing only searches the options. */
  onType?: (text: string) => void;
  isCode?: boolean;
  /** The list stands open under the field, instead of floating. */
  isInline?: boolean;
}

/** A field that searches a list, however long. */
export function Picker(props: PickerProps): ReactElement {
  const { label, options, onPick, id, value = '', placeholder, onType, isCode, isInline } = props;
  const [query, setQuery] = useState<string>();
  const matches = matchingOptions(options, query ?? '');
  const items = matches.slice(0, MOST_SHOWN);
  const text = onType ? value : (query ?? value);
  const box = useCombobox({
    items,
    inputValue: text,
    selectedItem: null,
    ...(id && { inputId: id }),
    ...(isInline && { isOpen: true }),
    defaultHighlightedIndex: onType ? -1 : 0,
    itemToString: (item) => item?.value ?? '',
    // Leaving the field takes the first match of what was typed, but never an option that was merely first in the list.
    stateReducer: (_, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputBlur && (!query || isInline)
        ? { ...changes, selectedItem: null }
        : changes,
    onSelectedItemChange({ selectedItem }) {
      if (selectedItem) onPick(selectedItem.value);
    },
    onIsOpenChange({ isOpen }) {
      if (!isOpen) setQuery(undefined);
    },
  });
  const isOpen = box.isOpen && (items.length > 0 || !onType);
  const named = { 'aria-label': label, 'aria-labelledby': undefined };

  const field = (
    <div className={styles.field} data-code={isCode || undefined}>
      <input
        {...box.getInputProps({
          ...named,
          placeholder,
          spellCheck: false,
          'aria-expanded': isOpen,
          onFocus: ({ currentTarget }) => onType ?? currentTarget.select(),
          onChange({ currentTarget }) {
            setQuery(currentTarget.value);
            onType?.(currentTarget.value);
          },
        })}
      />
      {!isInline && <ChevronDown aria-hidden />}
    </div>
  );
  const menu = box.getMenuProps(named, { suppressRefError: true });
  const list = (
    <>
      <ul {...menu} className={styles.list} hidden={items.length === 0}>
        {items.map((item, index) => (
          <li
            key={item.value}
            {...box.getItemProps({ item, index })}
            className={`${floating.item} ${styles.option}`}
            data-code={isCode || undefined}
            data-highlighted={index === box.highlightedIndex || undefined}
          >
            <span>{item.value}</span>
            {item.help && <small>{item.help}</small>}
          </li>
        ))}
      </ul>
      {items.length === 0 && <p className={floating.label}>{query ? 'Nothing matches.' : 'Nothing to choose from.'}</p>}
      {matches.length > items.length && (
        <p className={floating.label}>Type to search {formatCount(matches.length - items.length)} more.</p>
      )}
    </>
  );
  if (isInline) {
    return (
      <div className={styles.inline}>
        {field}
        {list}
      </div>
    );
  }
  return (
    <Popover.Root open={isOpen}>
      <Popover.Anchor asChild>{field}</Popover.Anchor>
      <Popover.Content
        role="presentation"
        className={`${floating.menu} ${styles.popup}`}
        align="end"
        sideOffset={4}
        collisionPadding={8}
        onOpenAutoFocus={(event) => event.preventDefault()}
        onCloseAutoFocus={(event) => event.preventDefault()}
      >
        {list}
      </Popover.Content>
    </Popover.Root>
  );
}

/** A small button that opens a list to search. `onPick` puts the focus where the work goes on. */
export function PickerMenu({ label, onPick, ...rest }: Omit<PickerProps, 'onType' | 'isInline'>): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const hasPicked = useRef(false);
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger className={styles.trigger}>
        {label}
        <ChevronDown aria-hidden />
      </Popover.Trigger>
      <Popover.Content
        aria-label={label}
        className={`${floating.menu} ${styles.popup}`}
        align="end"
        sideOffset={4}
        collisionPadding={8}
        onCloseAutoFocus={(event) => {
          if (hasPicked.current) event.preventDefault();
          hasPicked.current = false;
        }}
      >
        <Picker
          {...rest}
          label="Search"
          placeholder="Search"
          isInline
          onPick={(value) => {
            hasPicked.current = true;
            setOpen(false);
            onPick(value);
          }}
        />
      </Popover.Content>
    </Popover.Root>
  );
}

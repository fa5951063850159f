import { Popover } from 'radix-ui';
import {
  type ChangeEvent,
  createContext,
  type KeyboardEvent,
  type ReactElement,
  use,
  useId,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { namesIn } from '../../http/values';
import floating from '../ui/floating.module.css';
import picker from '../ui/Picker.module.css';
import { completed, namesOnOffer, openName, originOf, type CompletionScope } from './completion';
import styles from './govern.module.css';

export const CallScope = createContext<CompletionScope>({ fields: [], settings: [] });

type Control = HTMLInputElement & HTMLTextAreaElement;

interface TemplateInputProps {
  id?: string;
  label?: string;
  value?: string;
  placeholder?: string;
  isLong?: boolean;
  onChange: (text: string) => void;
}

/** Text that may hold `${name}`. It completes the names, and says under itself where each value comes from. */
export function TemplateInput({
  id,
  label,
  value = '',
  placeholder,
  isLong,
  onChange,
}: TemplateInputProps): ReactElement {
  const [scope, listId] = [use(CallScope), useId()];
  const control = useRef<Control>(null);
  const [{ caret, at }, setPlace] = useState({ caret: 0, at: 0 });
  const typed = openName(value, caret);
  const options = typed === undefined ? [] : namesOnOffer(scope, typed);
  const isOpen = options.length > 0;
  const close = (): void => setPlace({ caret: 0, at: 0 });

  function pick(name: string): void {
    const next = completed(value, caret, name);
    close();
    flushSync(() => onChange(next.text));
    control.current?.setSelectionRange(next.caret, next.caret);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const [step, chosen] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], options[at]];
    if (!chosen) return;
    if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) return close();
    if (!step && event.key !== 'Enter') return;
    event.preventDefault();
    if (step) setPlace({ caret, at: (at + step + options.length) % options.length });
    else pick(chosen.value);
  }
  const Tag = isLong ? 'textarea' : 'input';
  const names = namesIn(value);
  return (
    <Popover.Root open={isOpen} onOpenChange={close}>
      <Popover.Anchor asChild>
        <Tag
          {...{ id, value, placeholder, onKeyDown }}
          ref={control}
          className={styles.template}
          spellCheck={false}
          autoComplete="off"
          aria-label={label}
          aria-autocomplete="list"
          aria-controls={isOpen ? listId : undefined}
          aria-activedescendant={isOpen ? `${listId}${at}` : undefined}
          onBlur={close}
          onChange={({ target }: ChangeEvent<Control>) => {
            setPlace({ caret: target.selectionStart ?? 0, at: 0 });
            onChange(target.value);
          }}
        />
      </Popover.Anchor>
      <Popover.Content
        id={listId}
        role="listbox"
        aria-label="Names"
        tabIndex={0}
        className={`${floating.menu} ${styles.names}`}
        align="start"
        sideOffset={4}
        onOpenAutoFocus={(event) => event.preventDefault()}
        onCloseAutoFocus={(event) => event.preventDefault()}
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.map((option, index) => (
          <div
            key={option.value}
            id={`${listId}${index}`}
            ref={index === at ? (element) => element?.scrollIntoView({ block: 'nearest' }) : undefined}
            role="option"
            aria-selected={index === at}
            className={`${floating.item} ${picker.option}`}
            data-code
            data-highlighted={index === at || undefined}
            onClick={() => pick(option.value)}
          >
            <span>{option.value}</span> <small>{option.help}</small>
          </div>
        ))}
      </Popover.Content>
      {names.length > 0 && (
        <p className={styles.origins}>
          {names.map((name) => (
            <span key={name}>
              <code>{name}</code> {originOf(name, scope)}{' '}
            </span>
          ))}
        </p>
      )}
    </Popover.Root>
  );
}

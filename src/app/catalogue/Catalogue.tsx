import { type KeyboardEvent, type ReactElement, useId, useMemo, useRef, useState } from 'react';
import { entriesMatching } from '../../catalogue/entry';
import { READY } from '../../catalogue/ready';
import { savedEntry } from '../../catalogue/saved';
import { kindOf } from '../../nodes/registry';
import { deleteSavedRule, listSavedRules, saveToCatalogue } from '../../workspace/saved-rules.browser';
import { useReturnFocus } from '../inspector/controls/use-return-focus';
import { Note } from '../inspector/fields/Frame';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { KindIcon } from '../ui/KindIcon';
import { notify, notifyOf } from '../ui/notices';
import { useAnalysis } from '../state/analysis-store';
import { useStored } from '../state/stored';
import { slotForRule } from './adding';
import styles from './Catalogue.module.css';
import { EntryForm } from './EntryForm';
import { serviceEntries } from './services';
import { closeCatalogue } from './store';

export function Catalogue({ column }: { column?: string }): ReactElement {
  useReturnFocus();
  const id = useId();
  const search = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  const [chosen, setChosen] = useState<string>();
  const saved = useStored(listSavedRules);
  const [services] = useState(() =>
    serviceEntries(useAnalysis.getState().analysis.columns[slotForRule().from ?? '']?.out ?? []),
  );
  const all = useMemo(() => [...(saved ?? []).map(savedEntry), ...READY, ...services], [saved, services]);
  const groups = [...new Set(entriesMatching(all, query).map(({ group }) => group))];
  const found = groups.flatMap((name) => entriesMatching(all, query).filter(({ group }) => group === name));
  const entry = found.find((other) => other.id === chosen) ?? found[0];
  const own = saved?.find((rule) => rule.id === entry?.id);
  const optionId = (place: number): string => `${id}-${place}`;

  const onKey = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || !entry) return;
    event.preventDefault();
    if (step === 0)
      return document.getElementById(`${id}-form`)?.querySelector<HTMLElement>('input, textarea')?.focus();
    const place = (found.indexOf(entry) + step + found.length) % found.length;
    setChosen(found[place]?.id);
    document.getElementById(optionId(place))?.scrollIntoView({ block: 'nearest' });
  };
  const forget = async (): Promise<void> => {
    if (!own) return;
    await deleteSavedRule(own.id);
    search.current?.focus();
    notify({
      text: `"${own.title}" is no longer in the catalogue.`,
      action: { label: 'Undo', run: () => void saveToCatalogue(own).catch(notifyOf) },
    });
  };

  return (
    <Dialog
      wide
      title="Rule catalogue"
      description="Pick a rule and fill in its blanks. You see what it would reject before you add it."
      onClose={closeCatalogue}
      actions={
        <>
          {own && (
            <Button className={styles.forget} onClick={() => void forget().catch(notifyOf)}>
              Delete from the catalogue
            </Button>
          )}
          <Button onClick={closeCatalogue}>Cancel</Button>
          <Button variant="primary" type="submit" form={`${id}-form`} disabled={!entry}>
            Add rule
          </Button>
        </>
      }
    >
      <div className={styles.catalogue}>
        <div className={styles.finder}>
          <input
            ref={search}
            role="combobox"
            aria-label="Search rules"
            aria-expanded={entry !== undefined}
            aria-controls={id}
            aria-activedescendant={entry && optionId(found.indexOf(entry))}
            placeholder={`Search ${all.length} rules`}
            value={query}
            onChange={({ target }) => {
              setQuery(target.value);
              setChosen(undefined);
            }}
            onKeyDown={onKey}
          />
          <div id={id} role="listbox" aria-label="Rules" tabIndex={-1} hidden={!entry}>
            {groups.map((group) => (
              <div key={group} role="group" aria-label={group}>
                <p aria-hidden>{group}</p>
                {found.map(
                  (other, place) =>
                    other.group === group && (
                      <div
                        key={other.id}
                        id={optionId(place)}
                        role="option"
                        aria-selected={other === entry}
                        onMouseDown={(event) => event.preventDefault()}
                        onClick={() => {
                          setChosen(other.id);
                          search.current?.focus();
                        }}
                      >
                        <KindIcon icon={kindOf(other).icon} />
                        {other.title}
                      </div>
                    ),
                )}
              </div>
            ))}
          </div>
          {!entry && <Note>No rule matches. Try fewer words, or build your own with an SQL condition.</Note>}
        </div>
        {entry && <EntryForm key={entry.id} id={`${id}-form`} entry={entry} column={column} />}
      </div>
    </Dialog>
  );
}

import { ListRestart } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ListName, Named } from '../../govern/reading';
import type { CallNode } from '../../nodes/govern-call';
import { useTask } from '../services/use-task';
import { Button } from '../ui/Button';
import { Picker } from '../ui/Picker';
import { listOf } from './lists';
import { Waiting } from './Waiting';

interface NamedPickerProps {
  label: string;
  id?: string;
  list: readonly Named[];
  uid?: string;
  onPick: (uid: string) => void;
}

/** Picks a uid by its name. Where two share a name, their uids tell them apart. */
export function NamedPicker({ label, id, list, uid, onPick }: NamedPickerProps): ReactElement {
  const sizes = new Map<string, number>();
  for (const { name } of list) sizes.set(name, (sizes.get(name) ?? 0) + 1);
  const options = list.map(({ name, uid: help }) => ({
    value: name && sizes.get(name) === 1 ? name : `${name} (${help})`,
    help,
  }));
  return (
    <Picker
      {...{ label, id, options }}
      placeholder={label}
      value={options.find(({ help }) => help === uid)?.value ?? uid}
      onPick={(picked) => onPick(options.find(({ value }) => value === picked)?.help ?? '')}
    />
  );
}

/** The button that had the focus has just gone, unless the user has moved on since. */
function takeFocus(holder: HTMLElement | null): void {
  if (document.activeElement?.contains(holder)) holder?.querySelector('input')?.focus();
}

/** Govern is asked for the list only once the button is pressed. */
export function ListPicker({
  node,
  of,
  ...picker
}: { node: CallNode; of: ListName } & Omit<NamedPickerProps, 'list'>): ReactElement {
  const task = useTask<Named[]>();
  if (task.result)
    return (
      <div ref={takeFocus}>
        <NamedPicker {...picker} list={task.result} />
      </div>
    );
  return (
    <>
      <div>
        <Button icon={ListRestart} aria-disabled={task.isBusy} onClick={() => task.start(() => listOf(node, of))}>
          Pick from Govern's list
        </Button>
      </div>
      <Waiting task={task} />
    </>
  );
}

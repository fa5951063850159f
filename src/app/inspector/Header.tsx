import { BookmarkPlus, Copy, Ellipsis, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Problem } from '../../errors/sluice-error';
import type { FlowNode } from '../../nodes/kind';
import { isEnabled, kindOf } from '../../nodes/registry';
import { canBeSaved, SaveRule } from '../catalogue/SaveRule';
import { deleteNodes, duplicateNodes, renameNode } from '../state/node-actions';
import { IconButton } from '../ui/Button';
import { iconOf, KindIcon } from '../ui/KindIcon';
import { Menu, MenuItem } from '../ui/Menu';
import { Switch } from './controls/Switch';
import { setValues } from './field-edits';
import { Note } from './fields/Frame';
import styles from './Inspector.module.css';
import { ProblemText } from './ProblemNote';
import { Section } from './Section';
import { useReveal } from './use-reveal';

export function Header({ node }: { node: FlowNode }): ReactElement {
  const kind = kindOf(node);
  const names = useReveal(node.name, ['name']);
  const [draft, setDraft] = useState<{ text: string; refusal?: Problem }>();
  const [isSaving, setSaving] = useState(false);
  const commit = (): void => {
    const refusal = draft && renameNode(node.name, draft.text);
    setDraft(refusal && { ...draft, refusal });
  };
  return (
    <>
      <div className={styles.header}>
        <span className={styles.icon}>
          <KindIcon icon={iconOf(node)} />
        </span>
        <div ref={names} className={styles.names}>
          <input
            aria-label="Name"
            title="Rename"
            value={draft?.text ?? node.name}
            spellCheck={false}
            aria-invalid={draft?.refusal !== undefined}
            onChange={({ target }) => setDraft({ text: target.value })}
            onBlur={commit}
            onKeyDown={({ key }) => {
              if (key === 'Enter') commit();
              if (key === 'Escape') setDraft(undefined);
            }}
          />
          <Note>{kind.label}</Note>
        </div>
        {'enabled' in kind.fields && (
          <label className={styles.on}>
            {isEnabled(node) ? 'On' : 'Off'}
            <Switch aria-label="On" checked={isEnabled(node)} onChange={(enabled) => setValues(node, { enabled })} />
          </label>
        )}
        <Menu trigger={<IconButton label={`Actions for ${node.name}`} icon={Ellipsis} />}>
          <MenuItem icon={Copy} onSelect={() => duplicateNodes([node.name])}>
            Duplicate
          </MenuItem>
          {canBeSaved(node) && (
            <MenuItem icon={BookmarkPlus} onSelect={() => setSaving(true)}>
              Save to the catalogue
            </MenuItem>
          )}
          <MenuItem icon={Trash2} onSelect={() => deleteNodes([node.name])}>
            Delete
          </MenuItem>
        </Menu>
      </div>
      {isSaving && <SaveRule rule={node} onClose={() => setSaving(false)} />}
      {draft?.refusal && (
        <Section>
          <ProblemText cause={draft.refusal.cause} remedy={`${draft.refusal.remedy} Until then it is ${node.name}.`} />
        </Section>
      )}
    </>
  );
}

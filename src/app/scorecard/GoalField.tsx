import { type ReactElement, useState } from 'react';
import { setFields } from '../../flow/edits';
import { Graph } from '../../flow/graph';
import type { TargetNode } from '../../nodes/target';
import { editFlow, useFlow } from '../state/flow-store';

/** Sets the goal of all the open flow's targets, or of one. */
export function GoalField(): ReactElement {
  const targets: TargetNode[] = new Graph(useFlow(({ flow }) => flow)).targets;
  const [only, setOnly] = useState('');
  const [typed, setTyped] = useState<string>();
  const one = targets.find(({ name }) => name === only);
  const chosen = one ? [one] : targets;
  const goals = [...new Set(chosen.map(({ goal }) => goal))];

  function keep(input: HTMLInputElement): void {
    if (!input.reportValidity() || typed === undefined) return;
    const goal = typed === '' ? undefined : Number(typed);
    editFlow((flow) => chosen.reduce((edited, { name }) => setFields(edited, name, { goal }), flow));
    setTyped(undefined);
  }

  return (
    <span>
      <label>
        Goal
        <input
          type="number"
          min={0}
          max={100}
          step="any"
          placeholder={goals.length > 1 ? 'Mixed' : 'None'}
          value={typed ?? (goals.length === 1 ? (goals[0] ?? '') : '')}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={({ target }) => (target.validity.valid ? keep(target) : setTyped(undefined))}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && keep(currentTarget)}
        />
        % of rows pass
      </label>
      {targets.length > 1 && (
        <select
          aria-label="Target of the goal"
          value={one?.name ?? ''}
          onChange={({ target }) => setOnly(target.value)}
        >
          <option value="">in every target</option>
          {targets.map(({ name }) => (
            <option key={name} value={name}>
              in {name}
            </option>
          ))}
        </select>
      )}
    </span>
  );
}

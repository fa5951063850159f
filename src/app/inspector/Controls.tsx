import type { ReactElement } from 'react';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, isEnabled, kindOf } from '../../nodes/registry';
import { reveal } from '../state/view-store';
import { Switch } from './controls/Switch';
import { setValues, valueOf } from './field-edits';
import { Note } from './fields/Frame';
import styles from './Inspector.module.css';
import { useGraph } from './use-graph';

/** A constraint's key, and the target's key that must be on for it to matter. */
const CONTROLS = [
  { key: 'flow', label: 'Flow', needs: 'flowControl' },
  { key: 'static', label: 'Static', needs: 'staticControl' },
];

/** The constraints on a target's path, each with a switch for flow control and one for static control. */
export function Controls({ target }: { target: FlowNode }): ReactElement {
  const graph = useGraph();
  const rules = graph.path(target).filter((node) => hasRole(node, 'constraint'));
  if (rules.length === 0) return <Note>Add a rule on the way to this target, and it is listed here.</Note>;
  return (
    <>
      <table className={styles.controls} aria-label="Rules on this path">
        <thead>
          <tr>
            <th scope="col">Rule</th>
            {CONTROLS.map(({ key, label }) => (
              <th key={key} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rules.map((rule) => (
            <tr key={rule.name}>
              <th scope="row">
                <button type="button" onClick={() => reveal(rule.name)}>
                  {kindOf(rule).summary(rule)}
                  <small>{isEnabled(rule) ? rule.name : `${rule.name} is off`}</small>
                </button>
              </th>
              {CONTROLS.map(({ key, label, needs }) => (
                <td key={key}>
                  <Switch
                    aria-label={`${label} control for ${rule.name}`}
                    checked={valueOf(rule, key) === true}
                    disabled={!isEnabled(rule) || !valueOf(target, needs)}
                    onChange={(isOn) => setValues(rule, { [key]: isOn })}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rules.some((rule) => graph.targetsOf(rule).length > 1) && (
        <Note>A rule that also leads to another target is switched for that one too.</Note>
      )}
    </>
  );
}

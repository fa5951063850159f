import { Copy, Trash2 } from 'lucide-react';
import { type ReactElement, useId } from 'react';
import { counted, listed } from '../../errors/wording';
import { RULE_FIELDS } from '../../nodes/constraint';
import type { FlowNode } from '../../nodes/kind';
import { isEnabled, kindOf } from '../../nodes/registry';
import type { Stewarded } from '../../nodes/stewardship';
import { deleteNodes, duplicateNodes } from '../state/node-actions';
import { OwnerEditor } from '../stewardship/editors';
import { Button } from '../ui/Button';
import { Switch } from './controls/Switch';
import { setInAll, valueOf } from './field-edits';
import fieldStyles from './fields/fields.module.css';
import { Frame, Note } from './fields/Frame';
import { SeverityEditor } from './fields/plain';
import styles from './Inspector.module.css';
import { Section } from './Section';

function SharedRuleFields({ rules }: { rules: FlowNode[] }): ReactElement {
  const id = useId();
  const severities = [...new Set(rules.map((rule) => String(valueOf(rule, 'severity'))))];
  const owners = [...new Set(rules.map(({ owner }: Stewarded) => owner))];
  const on = rules.filter(isEnabled).length;
  return (
    <Section>
      <div className={fieldStyles.field}>
        <Frame
          id={id}
          field={RULE_FIELDS.enabled}
          note={`${on} of ${counted(rules.length, 'rule')} ${on === 1 ? 'is' : 'are'} on.`}
          aside={<Switch id={id} checked={on === rules.length} onChange={(isOn) => setInAll(rules, 'enabled', isOn)} />}
        />
      </div>
      <div className={fieldStyles.field}>
        <SeverityEditor
          field={RULE_FIELDS.severity}
          value={severities.length === 1 ? severities[0] : undefined}
          set={(severity) => setInAll(rules, 'severity', severity)}
        />
      </div>
      <div className={fieldStyles.field}>
        <OwnerEditor
          id={`${id}-owner`}
          field={
            owners.length > 1 ? { ...RULE_FIELDS.owner, help: 'They have different owners now.' } : RULE_FIELDS.owner
          }
          value={owners.length === 1 ? owners[0] : undefined}
          set={(owner) => setInAll(rules, 'owner', owner)}
          type={(owner) => setInAll(rules, 'owner', owner, id)}
        />
      </div>
    </Section>
  );
}

export function SeveralNodes({ nodes }: { nodes: FlowNode[] }): ReactElement {
  const names = nodes.map(({ name }) => name);
  return (
    <>
      <Section title={`${counted(nodes.length, 'node')} selected`}>
        <Note>{listed(names)}</Note>
        <div className={styles.actions}>
          <Button icon={Copy} onClick={() => duplicateNodes(names)}>
            Duplicate
          </Button>
          <Button icon={Trash2} onClick={() => deleteNodes(names)}>
            Delete
          </Button>
        </div>
      </Section>
      {nodes.every((node) => 'severity' in kindOf(node).fields) && <SharedRuleFields rules={nodes} />}
    </>
  );
}

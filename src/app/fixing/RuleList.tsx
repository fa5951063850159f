import { List } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '../../errors/wording';
import type { Flow } from '../../flow/flow';
import { hasRole, kindOf } from '../../nodes/registry';
import type { Overview } from '../../run/fixing/listing';
import { KindIcon } from '../ui/KindIcon';
import styles from './FixErrors.module.css';
import { useSession } from './session';

export function aboutRule({ nodes }: Flow, name: string): { title: string; icon: string; isRule: boolean } {
  const node = nodes.find((other) => other.name === name);
  if (!node) return { title: name, icon: '', isRule: false };
  const kind = kindOf(node);
  const title = hasRole(node, 'source') ? 'Damaged records' : kind.summary(node);
  return { title, icon: kind.icon, isRule: hasRole(node, 'constraint') };
}

interface RuleListProps {
  rules: Overview['rules'];
  chosen?: string;
  onChoose: (rule?: string) => void;
}

export function RuleList({ rules, chosen, onChoose }: RuleListProps): ReactElement {
  const { checked } = useSession().of;
  const item = (name: string | undefined, icon: ReactNode, title: string, errors: number): ReactElement => (
    <button key={name} type="button" aria-current={name === chosen} title={title} onClick={() => onChoose(name)}>
      {icon}
      <span>
        <span>{title}</span> {name !== undefined && <small>{name}</small>}
      </span>{' '}
      <b>{formatCount(errors)}</b>
    </button>
  );
  const section = (heading: string, wantsRules: boolean): ReactNode => {
    const items = rules.flatMap(({ name, errors }) => {
      const { title, icon, isRule } = aboutRule(checked, name);
      return isRule === wantsRules ? item(name, <KindIcon icon={icon} />, title, errors) : [];
    });
    return items.length > 0 && [<h3 key="">{heading}</h3>, ...items];
  };
  const total = rules.reduce((sum, { errors }) => sum + errors, 0);
  return (
    <nav className={styles.rules} aria-label="Filter by rule">
      <div>
        <h2>Filter by rule</h2> Errors
      </div>
      {item(undefined, <List aria-hidden />, 'All rules', total)}
      {section('Checkpoint', true)}
      {section('Other steps', false)}
    </nav>
  );
}

import { type ReactNode, useCallback } from 'react';
import { parseExpression } from '../../expression/parse';
import { inWords, type Phrase } from '../../expression/words';
import { isEmptyValue } from '../../nodes/field';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import { useLoaded } from '../results/use-loaded';
import styles from './fields/fields.module.css';

export function Words({ lead, phrase }: { lead: string; phrase: Phrase | undefined }): ReactNode {
  if (!phrase) return null;
  return (
    <p className={styles.words}>
      {lead} {phrase.map(({ text, strong }, index) => (strong ? <strong key={index}>{text}</strong> : text))}
    </p>
  );
}

export const leadFor = (rejects = false): string => `Rows ${rejects ? 'fail' : 'pass'} when`;

async function readBack(rule: FlowNode): Promise<{ lead: string; phrase: Phrase | undefined } | undefined> {
  const kind = kindOf(rule);
  if (Object.entries(kind.fields).some(([key, { required }]) => required && isEmptyValue(rule[key]))) return undefined;
  if (kind.role !== 'constraint') {
    if (!('severity' in kind.fields)) return undefined;
    return { lead: 'The table passes when', phrase: inWords(await parseExpression(String(rule.where))) };
  }
  const tree = await kind.condition?.(rule);
  return { lead: leadFor(tree?.rejects), phrase: tree ? inWords(tree.expr) : kind.passesWhen?.(rule) };
}

/** A rule in plain words. Nothing for a draft, or where words would not be exact. */
export function RuleWords({ rule }: { rule: FlowNode }): ReactNode {
  const { value } = useLoaded(useCallback(() => readBack(rule), [rule]));
  return value && <Words {...value} />;
}

import { Lightbulb } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { counted, formatCount } from '../../errors/wording';
import { ranked } from '../../profile/ranking';
import { Button } from '../ui/Button';
import { Sheet } from '../ui/Sheet';
import { Suggested } from './Suggested';
import styles from './table.module.css';
import type { Advice } from './use-advice';

const AT_FIRST = 5;

/** The suggested rules that find something today, across all columns, with the best evidence first. */
export function Findings({ advice }: { advice: Advice }): ReactElement | null {
  const [most, setMost] = useState(0);
  const found = ranked([...(advice.byColumn?.values() ?? [])].flat().filter(({ rejects }) => rejects > 0));
  if (found.length === 0) return null;
  return (
    <>
      <Button icon={Lightbulb} onClick={() => setMost(AT_FIRST)}>
        {counted(found.length, 'rule finds', 'rules find')} errors
      </Button>
      {most > 0 && (
        <Sheet
          wide
          title="Suggested rules that find errors"
          description="Those with the best evidence come first."
          onClose={() => setMost(0)}
        >
          <ol className={styles.findings} aria-label="Suggested rules">
            {found.slice(0, most).map((suggestion) => (
              <li key={suggestion.words}>
                <Suggested suggestion={suggestion} node={advice.node} />
              </li>
            ))}
          </ol>
          {found.length > most && (
            <p>
              <Button variant="link" onClick={() => setMost(most + 10 * AT_FIRST)}>
                Show more ({formatCount(found.length - most)} left)
              </Button>
            </p>
          )}
        </Sheet>
      )}
    </>
  );
}

import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatCount } from '../../errors/wording';
import type { MatchNode, RowPair } from '../../nodes/match';
import { LongList } from '../inspector/controls/LongList';
import { setValues, unlessEmpty } from '../inspector/field-edits';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame, Note } from '../inspector/fields/Frame';
import { IconButton } from '../ui/Button';
import styles from './duplicates.module.css';

const inWords = (row: RowPair[0]): string =>
  Object.values(row)
    .filter((cell) => cell !== '')
    .join(', ');

/** The newest first, each of which can be taken back. */
export function DecisionsEditor({ node, field }: EditorProps<RowPair[]>): ReactElement {
  const { same = [], different = [] }: MatchNode = node;
  const decisions = Object.entries({ same, different }).flatMap(([verdict, pairs]) =>
    pairs.map((pair, place) => ({ verdict, pair, others: () => pairs.toSpliced(place, 1) })).toReversed(),
  );
  if (decisions.length === 0) return <></>;
  const counts = `${formatCount(same.length)} same, ${formatCount(different.length)} different`;
  return (
    <Frame field={field} aside={<Note>{counts}</Note>} note="They beat the score, in this file and in later ones.">
      <LongList label="Decisions" noun="decisions" names={decisions.map(({ pair }) => pair.map(inWords).join(' '))}>
        {(index) => {
          const { verdict, pair, others } = decisions[index]!;
          const [one, other] = pair.map(inWords);
          return (
            <li key={index} className={styles.decision}>
              <span title={`${one}\n${other}`}>
                <span>{one}</span>
                <span>
                  <strong>{verdict === 'same' ? 'is' : 'is not'}</strong> {other}
                </span>
              </span>
              <IconButton
                label={`Forget the decision on ${one}`}
                icon={X}
                repeats={false}
                onClick={() => setValues(node, { [verdict]: unlessEmpty(others()) })}
              />
            </li>
          );
        }}
      </LongList>
    </Frame>
  );
}

import type { ReactElement } from 'react';
import { counted } from '../../../errors/wording';
import { hintsOn, skippedInWords } from '../../../files/findings';
import type { FileFacts } from '../../../files/table';
import { setReading } from '../../state/node-actions';
import { Button } from '../../ui/Button';
import { ProblemText } from '../ProblemNote';

/** What a steward would not expect from looking at the file. */
export function Findings({ source, facts }: { source: string; facts: FileFacts }): ReactElement {
  const { skipped, multilineCells, unreadable } = facts;
  const left = skippedInWords(skipped);
  return (
    <>
      {left && <p>Skipped {left}.</p>}
      {multilineCells > 0 && <p>{counted(multilineCells, 'cell spans', 'cells span')} several lines.</p>}
      {unreadable > 0 && (
        <ProblemText
          isCalm
          cause={`${counted(unreadable, 'row is', 'rows are')} unreadable.`}
          remedy="Such rows go to the error table, which says why. If you expected none, check the settings below."
        />
      )}
      {hintsOn(facts).map(({ cause, action, read }) => (
        <ProblemText key={action} isCalm cause={cause} remedy="">
          <Button onClick={() => setReading(source, read)}>{action}</Button>
        </ProblemText>
      ))}
    </>
  );
}

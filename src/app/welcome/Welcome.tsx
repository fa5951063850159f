import { ArrowRight, FileSpreadsheet, Lock } from 'lucide-react';
import { type ReactElement, useEffect, useTransition } from 'react';
import { counted } from '../../errors/wording';
import { project, store } from '../../workspace/active.browser';
import { openSourceTable } from '../databases/open';
import { Keeping } from '../project/Keeping';
import { chooseFiles } from '../state/intake';
import { usePreferences } from '../state/preferences';
import { storageProblem } from '../state/storage-problem';
import { useStored } from '../state/stored';
import { Button } from '../ui/Button';
import { KindIcon } from '../ui/KindIcon';
import { notifyOf } from '../ui/notices';
import { openSample } from './open-sample';
import { RecentFlows } from './RecentFlows';
import { type Sample, SAMPLES } from './samples';
import styles from './Welcome.module.css';

function SampleCard({ sample }: { sample: Sample }): ReactElement {
  const { title, description, icons, files, rows } = sample;
  const [isOpening, startOpening] = useTransition();
  const size = `${files.length > 1 ? `${files.length} files, ` : ''}${counted(rows, 'row')}`;
  return (
    <button
      type="button"
      className={styles.sample}
      disabled={isOpening}
      onClick={() => startOpening(() => openSample(sample).catch(notifyOf))}
    >
      <span className={styles.spread}>
        <strong>{title}</strong>
        <ArrowRight aria-hidden />
      </span>
      <span className={styles.description}>{description}</span>
      <span className={styles.spread}>
        <span className={styles.chain}>
          {icons.map((icon, place) => (
            <span key={place}>
              <KindIcon icon={icon} />
            </span>
          ))}
        </span>
        <small>{isOpening ? 'Opening…' : size}</small>
      </span>
    </button>
  );
}

export function Welcome(): ReactElement {
  const found = useStored(() => store.listFlows().catch(storageProblem));
  const hadFlows = usePreferences((state) => state.hasFlows);
  const hasFlows = found ? Array.isArray(found) && found.length > 0 : hadFlows;
  useEffect(() => void usePreferences.setState({ hasFlows }), [hasFlows]);
  return (
    <div className={styles.welcome} data-returning={hasFlows || undefined}>
      <h1>{hasFlows ? 'Welcome back' : 'Load the good rows, and know why the rest failed'}</h1>
      {hasFlows ? (
        <RecentFlows found={found} />
      ) : (
        <p className={styles.lead}>Start with a file, then draw the rules that its rows must meet.</p>
      )}
      <Keeping />
      <div className={styles.dropZone}>
        <FileSpreadsheet aria-hidden />
        <strong>Drop a CSV, Excel, JSON or Parquet file here</strong>
        <p>
          or copy cells in a spreadsheet and paste them, or{' '}
          <Button variant="link" onClick={() => openSourceTable()}>
            read from a database
          </Button>
        </p>
        <Button variant="primary" onClick={() => chooseFiles()}>
          Choose a file
        </Button>
      </div>
      <p className={styles.privacy}>
        <Lock aria-hidden />
        <strong>{project ? `Your work is kept in ${project.path}.` : 'Your files stay in this browser.'}</strong> Rows
        go out only to a service or a database that you have allowed.
      </p>
      <section aria-labelledby="samples">
        <h2 id="samples">Try a sample</h2>
        <div className={styles.samples}>
          {SAMPLES.map((sample) => (
            <SampleCard key={sample.folder} sample={sample} />
          ))}
        </div>
      </section>
      {!hasFlows && <RecentFlows found={found} />}
    </div>
  );
}

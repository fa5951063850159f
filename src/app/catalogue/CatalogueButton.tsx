import { BookOpen } from 'lucide-react';
import { lazy, type ReactElement, Suspense } from 'react';
import { useIsReading } from '../inspector/use-is-reading';
import { Button } from '../ui/Button';
import { slotForRule } from './adding';
import styles from './Catalogue.module.css';
import { openCatalogue, useCatalogue } from './store';

const Catalogue = lazy(async () => ({ default: (await import('./Catalogue')).Catalogue }));

/** The way into the catalogue, and the dialog itself, whoever opens it. */
export function CatalogueButton(): ReactElement {
  const request = useCatalogue((state) => state.request);
  const isWaiting = useIsReading(request && slotForRule().from);
  return (
    <>
      <Button icon={BookOpen} className={styles.open} aria-haspopup="dialog" onClick={() => openCatalogue()}>
        {isWaiting ? 'Reading the file…' : 'Rule catalogue'}
      </Button>
      <Suspense>{request && !isWaiting && <Catalogue column={request.column} />}</Suspense>
    </>
  );
}

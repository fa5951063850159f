import { BookOpen } from 'lucide-react';
import { lazy, type ReactElement, Suspense } from 'react';
import { Button } from '../ui/Button';
import styles from './Catalogue.module.css';
import { openCatalogue, useCatalogue } from './store';

const Catalogue = lazy(async () => ({ default: (await import('./Catalogue')).Catalogue }));

/** The way into the catalogue, and the dialog itself, whoever opens it. */
export function CatalogueButton(): ReactElement {
  const request = useCatalogue((state) => state.request);
  return (
    <>
      <Button icon={BookOpen} className={styles.open} aria-haspopup="dialog" onClick={() => openCatalogue()}>
        Rule catalogue
      </Button>
      <Suspense>{request && <Catalogue column={request.column} />}</Suspense>
    </>
  );
}

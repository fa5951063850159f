import { BookOpen, TextSearch } from 'lucide-react';
import { Popover, Toolbar } from 'radix-ui';
import { type ReactElement, useCallback, useEffect, useMemo, useRef } from 'react';
import { describeProblem, isCancellation, problemOf } from '../../errors/sluice-error';
import { withLookup } from '../../flow/lookups';
import { isEnabled, startsPath } from '../../nodes/registry';
import type { Suggestion } from '../../profile/types';
import { openCatalogue } from '../catalogue/store';
import { engine } from '../engine/client';
import { useGraph } from '../inspector/use-graph';
import { cancelProfiling } from '../profile/cancel';
import { useLoaded } from '../results/use-loaded';
import { flowRef, useFlow } from '../state/flow-store';
import { placeNodes } from '../state/node-actions';
import { designerOf, navigate } from '../state/route';
import { select } from '../state/view-store';
import { Button } from '../ui/Button';
import floating from '../ui/floating.module.css';
import { ProgressBar } from '../ui/ProgressBar';
import { foreignKeysFor } from './foreign-keys';
import { closeOffer, type Offer, useOffer } from './offer';
import { twinOf, withRule } from './placing';
import styles from './RulePicker.module.css';
import { RuleWords } from './RuleWords';
import { servicesFor } from './services';

/** The well-founded rules come first, and among them those that find something today. */
const rankOf = ({ isFounded, rejects }: Suggestion): number => (isFounded ? Number(rejects === 0) : 2);

function Choices({ offer: { column, slot }, rules }: { offer: Offer; rules: Suggestion[] }): ReactElement {
  const graph = useGraph();
  const node = graph.find(slot.from);
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => first.current?.focus(), []);
  return (
    <Toolbar.Root orientation="vertical" aria-label={`Rules that suit ${column}`} className={styles.choices}>
      {rules.map((suggestion, index) => {
        const twin = node && twinOf(graph, node, suggestion.node);
        const choose = (): void => {
          closeOffer();
          if (twin) select(twin.name);
          else placeNodes((flow) => withRule(flow, suggestion.node, slot));
        };
        return (
          <Toolbar.Button
            key={suggestion.words}
            ref={index === 0 ? first : undefined}
            data-apart={suggestion.isFounded === !(rules[index - 1] ?? suggestion).isFounded || undefined}
            onClick={choose}
          >
            <RuleWords
              suggestion={
                twin
                  ? {
                      ...suggestion,
                      reason: `${isEnabled(twin) ? 'Already added' : 'Added but switched off'}, as ${twin.name}`,
                    }
                  : suggestion
              }
            />
          </Toolbar.Button>
        );
      })}
    </Toolbar.Root>
  );
}

function Rules({ offer }: { offer: Offer }): ReactElement {
  const { column, slot } = offer;
  const { value, error, retry } = useLoaded(
    useCallback(() => engine().rulesFor(flowRef(), slot.from, column), [slot.from, column]),
  );
  // These take longer to find, so they are sought next and join at the end.
  const { value: keys = [], isWaiting } = useLoaded(
    useMemo(() => value && (() => foreignKeysFor(column, slot.from)), [value, slot.from, column]),
  );
  const { value: services = [] } = useLoaded(
    useMemo(() => value && (() => servicesFor(column, slot.from)), [value, slot.from, column]),
  );
  useEffect(() => (isWaiting ? cancelProfiling : undefined), [isWaiting]);
  if (value)
    return <Choices offer={offer} rules={[...value.toSorted((a, b) => rankOf(a) - rankOf(b)), ...services, ...keys]} />;
  return (
    <div role="status" className={styles.waiting}>
      {error ? (
        <>
          {isCancellation(error) ? 'Stopped before the rules were counted.' : describeProblem(problemOf(error))}
          <Button onClick={retry}>Try again</Button>
        </>
      ) : (
        <>
          Counting what each rule would reject
          <ProgressBar label="Counting" />
        </>
      )}
    </div>
  );
}

function toCatalogue({ column, slot }: Offer): void {
  closeOffer();
  navigate(designerOf(useFlow.getState().id));
  select(slot.from);
  openCatalogue(column);
}

function toLookup({ column, slot }: Offer): void {
  closeOffer();
  navigate(designerOf(useFlow.getState().id));
  placeNodes((flow) => withLookup(flow, slot, column));
}

/** The rules that suit a column, shown while one is on offer. */
export function RulePicker(): ReactElement | null {
  const offer = useOffer((state) => state.offer);
  const hasTables = useFlow(({ flow }) => flow.nodes.filter(startsPath).length > 1);
  useEffect(() => closeOffer, []);
  if (!offer) return null;
  const { column, beside, opener } = offer;
  return (
    <Popover.Root key={column} open onOpenChange={closeOffer}>
      <Popover.Anchor virtualRef={{ current: { getBoundingClientRect: () => beside } }} />
      <Popover.Portal>
        <Popover.Content
          className={`${floating.menu} ${styles.picker}`}
          aria-label={`Add a rule for ${column}`}
          side="right"
          align="start"
          sideOffset={8}
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
          }}
        >
          <div className={styles.head}>
            <h2>Add a rule for {column}</h2>
            Would reject
          </div>
          <Rules offer={offer} />
          <div className={styles.foot}>
            <Button variant="quiet" icon={BookOpen} onClick={() => toCatalogue(offer)}>
              More in the catalogue…
            </Button>
            {hasTables && (
              <Button variant="quiet" icon={TextSearch} onClick={() => toLookup(offer)}>
                Look it up…
              </Button>
            )}
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

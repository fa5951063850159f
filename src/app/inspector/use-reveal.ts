import { type RefObject, useEffect, useRef } from 'react';
import { useView } from '../state/view-store';

/** Each request is followed once, not again whenever its node is selected. */
const followed = new WeakSet<object>();

/** Focuses the first control inside the element when the view asks for one of these fields. */
export function useReveal(node: string, fields: readonly string[], isReady = true): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const request = useView(({ reveal }) =>
    reveal?.node === node && fields.includes(reveal.field ?? '') ? reveal : undefined,
  );
  useEffect(() => {
    // A field that has to wait again takes its focus with it.
    if (request && !isReady && document.activeElement === document.body) followed.delete(request);
    if (!isReady || !request || followed.has(request) || !element.current) return;
    followed.add(request);
    const find = (selector: string): HTMLElement | null | undefined => element.current?.querySelector(selector);
    element.current.scrollIntoView({ block: 'nearest' });
    (find('textarea, select, input:not([type=radio], [hidden])') ?? find('input:checked, button'))?.focus();
  }, [request, isReady]);
  return element;
}

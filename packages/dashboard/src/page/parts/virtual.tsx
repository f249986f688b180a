import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { ComponentChild } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

/** A long list of which only the rows in view exist. `rowHeight` is a guess, and each row is then measured. */
export function useVirtual(count: number, rowHeight: number) {
  const scroller = useRef<HTMLElement>(null);
  const [, redraw] = useReducer((n: number, _: unknown) => n + 1, 0);
  const options = {
    count,
    overscan: 12,
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: redraw,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
  };
  const [list] = useState(() => new Virtualizer<HTMLElement, HTMLElement>(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), []);
  useLayoutEffect(() => list._willUpdate());
  return { list, scroller };
}

interface RowsProps {
  readonly of: ReturnType<typeof useVirtual>;
  readonly label: string;
  readonly class?: string;
  readonly row: (index: number) => ComponentChild;
}

export function Rows({ of: { list, scroller }, label, class: name = "", row }: RowsProps) {
  const items = list.getVirtualItems();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={scroller} class={`scroll ${name}`} aria-label={label} tabIndex={0}>
      <div style={{ height: `${list.getTotalSize()}px` }}>
        <div style={{ transform: `translateY(${items[0]?.start ?? 0}px)` }}>
          {items.map(({ index }) => (
            <div key={index} data-index={index} ref={list.measureElement}>
              {row(index)}
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}

/** An element's width, kept current. It is 0 until the element is laid out. */
export function useWidth<E extends HTMLElement>() {
  const ref = useRef<E>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(ref.current?.offsetWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (ref.current) observer.observe(ref.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}

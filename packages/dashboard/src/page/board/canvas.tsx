import type { ComponentChild, ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Icon } from "../parts/icon.tsx";
import { useWidth } from "../parts/virtual.tsx";
import { arrange, type Box, type Drawing, type Piece } from "./layout.ts";

const SMALLEST_FIT = 0.72;
/** Three tasks abreast, on a phone. */
const SMALLEST_NARROW_FIT = 0.57;
const NARROW = 640;

const placed = (box: Box) => Object.fromEntries(Object.entries(box).map(([side, at]) => [side, `${at}px`]));

interface CanvasProps {
  readonly pieces: readonly Piece[];
  readonly draw: (id: string) => ComponentChild;
  readonly isCritical?: (from: string, to: string) => boolean;
  /** What is drawn among the pieces besides their arrows. */
  readonly overlay?: (drawing: Drawing) => ComponentChild;
  /** The piece whose arrows stand out. */
  readonly pointed?: string;
  /** The legend. */
  readonly children: ComponentChildren;
}

/** Draws pieces and the arrows between them. They are laid out again only when the graph's shape changes. */
export function Canvas({ pieces, draw, isCritical, overlay, pointed, children }: CanvasProps) {
  const [frame, room] = useWidth<HTMLDivElement>();
  const [zoom, setZoom] = useState(1);
  // A layout takes a tenth of a second or more, and a new width only chooses between the two.
  const layouts = useMemo((): { across?: Drawing; down?: Drawing } => ({}), [JSON.stringify(pieces)]);
  const drawing = useMemo(() => {
    if (room === 0) return undefined;
    if (room >= NARROW) layouts.across ??= arrange(pieces, false);
    const across = room < NARROW ? undefined : layouts.across;
    if (across && across.width * SMALLEST_FIT <= room) return across;
    layouts.down ??= arrange(pieces, true);
    return across && across.width <= layouts.down.width ? across : layouts.down;
  }, [layouts, Math.ceil(room / 40)]);
  const scale =
    zoom *
    Math.max(room < NARROW ? SMALLEST_NARROW_FIT : SMALLEST_FIT, Math.min(1, (room - 16) / (drawing?.width ?? 1)));
  const arrows = (drawing?.arrows ?? [])
    .map(({ from, to, path }) => ({
      path,
      kind: pointed === from || pointed === to ? "pointed" : isCritical?.(from, to) ? "critical" : "any",
    }))
    .sort((a, b) => a.kind.localeCompare(b.kind));

  return (
    <div class="canvas" ref={frame}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="scroll" aria-label="Dependency graph" tabIndex={0}>
        {drawing && (
          <div class="drawing" style={{ width: `${drawing.width}px`, height: `${drawing.height}px`, zoom: `${scale}` }}>
            {drawing.frames.map(({ name, box }) => (
              <div key={name} class="frame" style={placed(box)}>
                <span>{name}</span>
              </div>
            ))}
            <svg width={drawing.width} height={drawing.height} aria-hidden="true">
              {["any", "critical", "pointed"].map((kind) => (
                <marker id={kind} class={kind} viewBox="0 -4 7 8" refX="6" markerUnits="userSpaceOnUse" {...HEAD}>
                  <path d="M0-3.5 7 0 0 3.5Z" />
                </marker>
              ))}
              {arrows.map(({ path, kind }) => (
                <path class={`arrow ${kind}`} d={path} marker-end={`url(#${kind})`} />
              ))}
            </svg>
            {overlay?.(drawing)}
            {[...drawing.boxes].map(([id, box]) => (
              <div key={id} class="piece" style={placed(box)}>
                {draw(id)}
              </div>
            ))}
          </div>
        )}
      </section>
      <footer>
        <div class="legend">{children}</div>
        <button type="button" class="quiet" aria-label="Zoom out" onClick={() => setZoom(Math.max(0.25, zoom / 1.25))}>
          <Icon name="minus" />
        </button>
        <button type="button" class="quiet" aria-label="Zoom in" onClick={() => setZoom(Math.min(2.5, zoom * 1.25))}>
          <Icon name="plus" />
        </button>
      </footer>
    </div>
  );
}

const HEAD = { markerWidth: 7, markerHeight: 8, orient: "auto" };

import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { address } from "./address.ts";
import { useData } from "./api.ts";
import { connection } from "./connection.ts";
import { Help, help } from "./parts/help.tsx";
import { Icon } from "./parts/icon.tsx";
import { useKeys } from "./parts/keys.ts";
import { Failure, Toasts } from "./parts/notices.tsx";
import { type Overview, SECTIONS, viewAt } from "./routes.tsx";
import { entriesOf } from "./views/inbox.tsx";

const LINK = { connecting: "Connecting", live: "Live", lost: "Disconnected", refused: "Disconnected" };

const CURES = {
  lost: 'Disconnected: what you see may be out of date. This page reconnects as soon as "aw ui" runs again.',
  refused:
    'Disconnected: what answers here is not the server that this page knew. Open the address that "aw ui" printed.',
};

const root = document.documentElement;
// A cookie, unlike storage, holds for the next server's port too.
root.style.colorScheme = document.cookie.match(/(?:^|; )aw-theme=(light|dark)/)?.[1] ?? "";

function switchTheme(): void {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.style.colorScheme || usual) === "dark" ? "light" : "dark";
  root.style.colorScheme = next === usual ? "" : next;
  // biome-ignore lint/suspicious/noDocumentCookie: not every browser from 2024 has cookieStore
  document.cookie = `aw-theme=${root.style.colorScheme}; max-age=31536000; samesite=strict`;
}

export function App() {
  const { path, query } = address.use();
  const link = connection.use();
  // Elsewhere it only gives the inbox's count, and must not hold up what the person is looking at.
  const restMs = path === "/" || path === "/inbox" ? 0 : 700;
  const overview = useData<Overview>("/boards", { follows: true, restMs, delayMs: restMs / 2 });
  const waiting = overview.data?.boards.reduce((sum, board) => sum + entriesOf(board, "inbox").length, 0) ?? 0;
  const { section, title, render } = viewAt(path);
  const [fault, recover] = useErrorBoundary();

  useLayoutEffect(() => void (fault && recover()), [path]);
  useLayoutEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${title} · aw`;
  }, [title, waiting]);
  useKeys({
    "?": () => help.set(true),
    ...Object.fromEntries(SECTIONS.map(({ key, href }) => [key, () => location.assign(href)])),
  });

  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <b>aw</b>
          <span>{overview.data?.repository}</span>
        </a>
        <nav aria-label="Sections">
          {SECTIONS.map(({ name, href }) => (
            <a key={name} href={href} aria-current={name === section ? "page" : undefined}>
              {name}
              {name === "Inbox" && waiting > 0 && <span class="count">{waiting}</span>}
            </a>
          ))}
        </nav>
        <span class={`link-state ${link}`} role="status">
          <i />
          <span>{LINK[link]}</span>
        </span>
        <button type="button" class="quiet" aria-label="Switch between light and dark" onClick={switchTheme}>
          <Icon name="theme" />
        </button>
        <button type="button" class="quiet wide-only" aria-label="Keyboard shortcuts" onClick={() => help.set(true)}>
          <Icon name="keyboard" />
        </button>
      </header>
      {(link === "lost" || link === "refused") && (
        <p class="disconnected" role="alert">
          {CURES[link]}
        </p>
      )}
      <main>{fault ? <Failure error={fault} /> : render({ query, overview })}</main>
      <Help />
      <Toasts />
    </>
  );
}

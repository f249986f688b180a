import { count, dollars, numeral } from "@aw/engine/display";
import { scaleLinear } from "d3-scale";
import type { Answer } from "../../server/routes.ts";
import { Badge } from "../../shared/marks.tsx";
import { span } from "../../shared/words.ts";
import { path, type Query, withQuery } from "../address.ts";
import { useData } from "../api.ts";
import { Ago, Choice, Search } from "../parts/controls.tsx";
import { Empty, once } from "../parts/notices.tsx";
import { lookOfRun } from "../task/attempts.tsx";

type Past = Answer<"GET /api/history">;
type Period = Past["periods"][number];

const DAYS = Object.entries({ 1: "Last 24 hours", 7: "Last 7 days", 30: "Last 30 days", 365: "Last year" });
const STATES = Object.entries({ "": "Any outcome", passed: "Passed", failed: "Failed", interrupted: "Interrupted" });

const or = (value: number | null, format: (value: number) => string) => (value === null ? "–" : format(value));
const percent = (share: number) => `${Math.round(share * 100)}%`;

export function History({ query: { q, state, days = "30" } }: { query: Query }) {
  const zone = String(-new Date().getTimezoneOffset());
  const past = useData<Past>(withQuery("/history", { q, state, days, zone }), {
    keep: true,
    follows: true,
    restMs: 5000,
  });
  return (
    <div class="page narrow">
      <h1>History</h1>
      <div class="filters">
        <Search label="Search runs by task, board, agent, model or error" value={q} />
        <Choice name="state" label="Outcome" value={state} options={STATES} />
        <Choice name="days" label="Period" value={days} options={DAYS} />
      </div>
      {once(past, (data) =>
        data.runs.length > 0 ? (
          <Found past={data} days={Number(days)} />
        ) : (
          <Empty title="No run on this machine matches" />
        ),
      )}
    </div>
  );
}

function Found({ past, days }: { past: Past; days: number }) {
  const { periods, agents, runs, freshness } = past;
  const total = (of: (period: Period) => number | null) => periods.reduce((sum, period) => sum + (of(period) ?? 0), 0);
  const all = total(({ runs }) => runs);
  return (
    <>
      {freshness.damaged > 0 && (
        <p class="callout needs">
          These figures leave out {count(freshness.damaged, "damaged folder")}. "aw index query errors" says more.
        </p>
      )}
      <div class="charts">
        <Bars
          past={past}
          days={days}
          title={count(all, "run")}
          format={numeral}
          detail={`${numeral(total(({ passed }) => passed))} passed, ${numeral(total(({ failed }) => failed))} failed`}
          parts={({ runs, passed, failed }) => ({ done: passed, failed, idle: runs - passed - failed })}
        />
        {periods.some(({ cost_usd }) => cost_usd !== null) && (
          <Bars
            past={past}
            days={days}
            title={dollars(total(({ cost_usd }) => cost_usd))}
            format={dollars}
            detail="spent, of what was reported"
            parts={({ cost_usd }) => ({ active: cost_usd ?? 0 })}
          />
        )}
      </div>
      <h2>By agent</h2>
      <table class="card">
        <thead>
          <tr>
            <th>Agent</th>
            <th class="figure">Runs</th>
            <th class="figure">First try passed</th>
            <th class="figure wide-only">Median time</th>
            <th class="figure">Cost</th>
          </tr>
        </thead>
        <tbody>
          {agents.map((row) => (
            <tr>
              <td>
                <b>{row.agent ?? "commands"}</b> <span class="muted">{row.model}</span>
              </td>
              <td class="figure">{numeral(row.runs)}</td>
              <td class="figure">{or(row.first_try_pass_rate, percent)}</td>
              <td class="figure wide-only">{or(row.median_duration_ms, span)}</td>
              <td class="figure">{or(row.cost_usd, dollars)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <h2>{runs.length < all ? `The latest ${runs.length} runs` : "Runs"}</h2>
      <table class="card">
        <thead>
          <tr>
            <th>Task</th>
            <th>Outcome</th>
            <th class="wide-only">Agent</th>
            <th class="figure wide-only">Started</th>
            <th class="figure">Time</th>
            <th class="figure wide-only">Cost</th>
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <tr key={run.run}>
              <td>
                <a href={path`#/runs/${run.run}`}>{run.task ?? run.run}</a> <span class="muted">{run.board}</span>
              </td>
              <td>
                <Badge look={lookOfRun(run.state)} /> <small class="muted wide-only">{run.error_code}</small>
              </td>
              <td class="muted wide-only">{run.agent}</td>
              <td class="figure wide-only">
                <Ago at={run.started_at} />
              </td>
              <td class="figure">{or(run.duration_ms, span)}</td>
              <td class="figure wide-only">{or(run.cost_usd, dollars)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

interface BarsProps {
  readonly past: Past;
  readonly days: number;
  readonly title: string;
  readonly detail: string;
  /** By tone, from the bottom up. */
  readonly parts: (period: Period) => Record<string, number>;
  readonly format: (amount: number) => string;
}

function Bars({ past: { periods, step }, days, title, detail, parts, format }: BarsProps) {
  const sumOf = (period: Period) => Object.values(parts(period)).reduce((a, b) => a + b);
  const [from, to] = [Date.now() - days * 86_400_000 - step, Date.now() + step];
  const x = scaleLinear([from, to], [0, 100]);
  const y = scaleLinear([0, Math.max(...periods.map(sumOf)) || 1], [0, 100]).nice(2);
  const when = (at: number) =>
    new Date(at).toLocaleString(
      [],
      days <= 2 ? { weekday: "short", hour: "numeric" } : { month: "short", day: "numeric" },
    );
  return (
    <figure class="card chart">
      <figcaption>
        <b>{title}</b> <span class="muted">{detail}</span>
      </figcaption>
      <div class="plot" role="img" aria-label={`${title} over time`}>
        <small>{format(y.domain()[1] ?? 0)}</small>
        {periods.map((period) => (
          <span
            key={period.at}
            title={`${when(period.at)}: ${format(sumOf(period))}`}
            style={{ left: `${x(period.at)}%`, width: `${x(from + step) * 0.8}%`, height: `${y(sumOf(period))}%` }}
          >
            {Object.entries(parts(period)).map(([tone, amount]) => (
              <i key={tone} class={tone} style={{ flexGrow: amount / (sumOf(period) || 1) }} />
            ))}
          </span>
        ))}
      </div>
      <div class="ticks">
        {[from + step, (from + to) / 2, to - step].map((at) => (
          <small>{when(at)}</small>
        ))}
      </div>
    </figure>
  );
}

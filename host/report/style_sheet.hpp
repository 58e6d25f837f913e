#pragma once

#include <string_view>

namespace jumpwise {

inline constexpr std::string_view kStyleSheet = R"css(
:root { color-scheme: only light; --muted: #59636e; --rule: #d8dee4; --wash: #f5f7f9; }
* { box-sizing: border-box; }
body { margin: 0; background: #fff; color: #1c2128; overflow-wrap: anywhere;
  font: 16px/1.5 system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; }
main { max-width: 888px; margin: 0 auto; padding: 44px 24px; }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.25; }
h2 { margin: 2.4rem 0 .8rem; padding-bottom: .3rem; border-bottom: 1px solid var(--rule);
  font-size: 1.2rem; }
header p { margin: .3rem 0 1.4rem; color: var(--muted); }
code, pre { font: .82rem/1.55 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: .4rem 0; padding: .8rem 1rem; border-radius: 6px; background: var(--wash);
  white-space: pre-wrap; user-select: all; }

.notice { margin: .7rem 0; padding: .75rem 1rem; border-left: 5px solid; border-radius: 4px; }
.notice ul { margin: .2rem 0 0; padding-left: 1.2rem; }
.converged { border-color: #0072b2; background: #eaf4fa; }
.unconverged { border: 2px solid #d55e00; border-left-width: 10px; background: #fdeee3; }
.unconverged strong { display: block; color: #a63c00; font-size: 1.2rem; }
.warnings { border-color: #e69f00; background: #fdf6e3; }

.key-figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 1rem 1.2rem;
  margin: 1.5rem 0 0; }
.key-figures dt, .key-figures small { display: block; color: var(--muted); font-size: .82rem;
  font-weight: 400; }
.key-figures dd { margin: 0; font-size: 1.45rem; font-weight: 600; line-height: 1.35; }

figure { margin: 0 0 1.6rem; }
svg { display: block; width: 100%; height: auto; }
.narrow { display: none; }
.images { display: grid; grid-template-columns: repeat(var(--columns), 1fr); }
figcaption, .note, footer { color: var(--muted); font-size: .9rem; }
figcaption { margin-top: .5rem; }
figcaption b { color: #1c2128; font-weight: 600; }
footer { margin-top: 2.6rem; padding-top: .8rem; border-top: 1px solid var(--rule); }

table { width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
caption { padding: .3rem 0; font-weight: 600; text-align: left; }
th, td { padding: .3rem 0 .3rem .8rem; border-bottom: 1px solid #e8ebef; text-align: right;
  vertical-align: top; }
th { color: var(--muted); font-weight: 400; }
th:first-child { padding-left: 0; text-align: left; white-space: nowrap; }
thead th { border-color: #8b949e; color: inherit; font-weight: 600; }
.jumps, .scores { overflow-x: auto; }
.scores table { font-size: .84rem; }
.scores th { overflow-wrap: normal; }
.scores thead th { vertical-align: bottom; }
.scores tbody th { color: inherit; white-space: normal; }
.scores strong { color: #a63c00; }
.scores td, .jumps td, .jumps th:last-child { white-space: nowrap; }
summary { margin: .7rem 0; color: #0072b2; font-size: .9rem; cursor: pointer; }
.settings { display: grid; grid-template-columns: 1fr 1fr; gap: 1.2rem 2.5rem; align-items: start; }
mark { padding: .1em .45em; border-radius: 4px; background: #eaf4fa; color: #005a8e; font-size: .78rem;
  white-space: nowrap; }

@media screen and (max-width: 600px) {
  main { padding: 24px 14px; }
  h1 { font-size: 1.5rem; }
  .wide { display: none; }
  .narrow { display: block; }
  .settings, .images { grid-template-columns: 1fr; }
  .jumps table { font-size: .8rem; }
}
@page { margin: 16mm; }
@media print {
  html { font-size: 13px; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  body { font-size: 1rem; }
  main { max-width: none; padding: 0; }
  .key-figures { grid-template-columns: repeat(5, 1fr); }
  h2 { break-after: avoid; }
  figure, tr, pre, .notice, .settings { break-inside: avoid; }
  details:not([open]) { display: none; }
}
)css";

}  // namespace jumpwise

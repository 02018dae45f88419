// The tabs under the headline, in groups by what a person came to do. Only the open tab asks the
// server for anything.

import { byId, el, fill, keepingFocus, whenChanged } from "./dom.js";
import { changed, draft, onChange } from "./draft.js";
import { language } from "./language.js";

/** @param {Panel[]} panels The first is open unless the draft names another. */
export function startTabs(panels) {
  /** @type {Record<string, Panel>} By group, the tab that was last open in it. */
  const lastOpen = {};
  /** @param {string} group */
  const tabsOf = (group) => panels.filter((panel) => panel.group === group && panel.isOffered());
  const offered = () => language.groups.flatMap(tabsOf);
  const open = () => offered().find((panel) => panel.view === draft.view) ?? panels[0];

  /** @param {Panel} panel */
  function choose(panel) {
    draft.view = panel === panels[0] ? "" : panel.view;
    changed();
  }

  /** @param {string} group */
  function groupButton(group) {
    const tabs = tabsOf(group);
    const attributes = {
      "aria-pressed": String(group === open().group),
      title: tabs.map((panel) => panel.label()).join(" · "),
      onclick: () => choose(tabs.includes(lastOpen[group]) ? lastOpen[group] : tabs[0]),
    };
    return tabs.length > 0 && el("button", attributes, group);
  }

  /** @param {Panel} panel */
  function tab(panel) {
    const isOpen = panel === open();
    const attributes = {
      role: "tab",
      id: `tab-${panel.view}`,
      hidden: panel.group !== open().group,
      tabindex: isOpen ? 0 : -1,
      "data-group": panel.group,
      "aria-selected": String(isOpen),
      "aria-controls": isOpen && `panel-${panel.view}`,
      onclick: () => choose(panel),
    };
    return el("button", attributes, panel.label());
  }

  const draw = whenChanged((/** @type {Panel} */ panel, /** @type {string} */ _labels) => {
    const { view, node, group } = panel;
    lastOpen[group] = panel;
    keepingFocus(byId("groups"), () => fill(byId("groups"), language.groups.map(groupButton)));
    keepingFocus(byId("tabs"), () => fill(byId("tabs"), offered().map(tab)));
    fill(
      byId("panels"),
      el("div.panel", { role: "tabpanel", id: `panel-${view}`, "aria-labelledby": `tab-${view}` }, node),
    );
  });

  // The arrow keys run through every tab, from one group into the next.
  byId("tabs").addEventListener("keydown", (event) => {
    const at = offered().indexOf(open());
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % offered().length, Home: 0, End: -1 }[event.key];
    const panel = to === undefined ? undefined : offered().at(to);
    if (!panel) return;
    event.preventDefault();
    choose(panel);
    byId(`tab-${panel.view}`).focus();
  });

  onChange(() => {
    draw(
      open(),
      offered()
        .map((panel) => panel.label())
        .join(),
    );
    open().update();
  });
}

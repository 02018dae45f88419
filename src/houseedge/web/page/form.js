// A form built from a list of fields, which shows and edits one set of the draft's options.

import { amountsField } from "./amounts.js";
import {
  all,
  el,
  fill,
  input,
  keepingFocus,
  labelled,
  openedByKeys,
  removeButton,
  select,
  whenChanged,
} from "./dom.js";
import { draft, edit } from "./draft.js";
import { build } from "./editor/builder.js";
import { codeBox, conditionField, setCode } from "./editor/code.js";
import { clearFaults, findField, inFile, showFault } from "./faults.js";
import { game } from "./language.js";
import { complain } from "./notices.js";
import { ticked } from "./options.js";
import { ask } from "./server.js";
import { contentOf, pickFile, pickPrivateFile, save } from "./uploads.js";

const PICK = "pick a file";
const PICKED = "the file";

export class Form {
  #node;
  #options;
  #prefix;
  #buttons;
  #more;

  /**
   * @param {HTMLElement} node
   * @param {() => Options} options
   * @param {string} prefix Starts each field's name among the options.
   * @param {Content} [buttons]
   * @param {string} [more] What to call the fields that are folded away.
   */
  constructor(node, options, prefix, buttons, more = "More options") {
    this.#node = node;
    this.#options = options;
    this.#prefix = prefix;
    this.#buttons = buttons;
    this.#more = more;
  }

  /**
   * Call it at every change. The fault is shown only if it is about one of these fields.
   * @param {Field[]} fields
   * @param {Fault | null | undefined} fault
   */
  update(fields, fault) {
    // A field that is being typed in must not be made anew: only a file's name changes a control.
    const shape = JSON.stringify([draft.game, fields, fields.map((field) => this.#fileName(field))]);
    this.#draw(this.#options(), shape);
    this.#mark(this.#options(), shape, fault);
    // The size of the bet is one value with two fields, so each follows the other.
    for (const field of fields.filter(({ kind }) => kind === "text")) {
      const [box] = /** @type {HTMLInputElement[]} */ (
        all(this.#node, `input[data-field="--${field.name}"]`)
      );
      if (box && box !== document.activeElement) box.value = this.#value(field);
    }
  }

  /** @param {Fault} fault The field that it is about. */
  fieldOf = ({ field }) => findField(this.#node, field);

  #draw = whenChanged((/** @type {Options} */ _options, /** @type {string} */ shape) => {
    /** @type {Field[]} */
    const fields = JSON.parse(shape)[1];
    /** @param {(field: Field) => unknown} test */
    const controls = (test) => fields.filter(test).map((field) => this.#control(field));
    const rare = controls((field) => field.rare);
    const isUsed = fields.some(
      (field) => field.rare && (this.#value(field) !== (field.default ?? "") || this.#fileName(field)),
    );
    const open = isUsed || Boolean(this.#node.querySelector("details[open]"));
    keepingFocus(this.#node, () =>
      fill(
        this.#node,
        controls(({ kind, rare }) => !rare && kind !== "ticks"),
        this.#buttons,
        controls(({ kind, rare }) => !rare && kind === "ticks"), // they come with an answer, and must not move the rest
        rare.length > 0 &&
          el(
            "details.more",
            { open },
            el("summary", null, this.#more),
            el("div.fields", { "data-notes": true }, rare),
          ),
      ),
    );
  });

  #mark = whenChanged(
    (
      /** @type {Options} */ _options,
      /** @type {string} */ _shape,
      /** @type {Fault | null | undefined} */ fault,
    ) => {
      clearFaults(this.#node);
      const field = fault && this.fieldOf(fault);
      const text = field?.closest(".file") && /** @type {HTMLTextAreaElement} */ (field).value;
      if (field) showFault(field, typeof text === "string" ? inFile(text, fault) : fault);
    },
  );

  /** @param {Field} field */
  #value = ({ name, atTable, default: usual = "" }) =>
    (atTable ? draft.table[name] : this.#options()[this.#prefix + name]) ?? usual;

  /** @param {Field} field */
  #fileName({ file }) {
    const options = this.#options();
    return file && contentOf(options[this.#prefix + file.name] ?? "")
      ? (options[`${this.#prefix}${file.name}_name`] ?? "A file")
      : "";
  }

  /**
   * @param {Field} field
   * @param {string} value
   * @param {{ typedIn?: EventTarget, upload?: { content: string, name: string } }} [how]
   */
  #set({ name, file, atTable, default: usual = "" }, value, { typedIn, upload } = {}) {
    const [options, prefix] = atTable ? [draft.table, ""] : [this.#options(), this.#prefix];
    /** @type {(key: string, text: string | undefined) => void} */
    const put = (key, text) => {
      if (text === undefined) delete options[prefix + key];
      else options[prefix + key] = text;
    };
    edit(() => {
      put(name, value === usual ? undefined : value);
      if (!file) return;
      put(file.name, upload?.content);
      put(`${file.name}_name`, upload?.name);
    }, typedIn);
  }

  /** @param {Field} field */
  #control(field) {
    const { name, label, kind, help } = field;
    const example = !field.ofBet && game().examples[name];
    const placeholder = example
      ? `${field.required ? "" : "optional, "}such as ${example}`
      : field.placeholder;
    const attributes = { "data-field": `--${name}`, placeholder, title: help, value: this.#value(field) };
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => this.#set(field, target.value, { typedIn: target });
    if (kind === "menu") return labelled(label, this.#menu(field, `--${name}`));
    if (kind === "ticks") return this.#ticks(field, `--${name}`);
    if (kind === "several") return this.#several(field, `--${name}`);
    if (kind === "amounts")
      return amountsField(
        field,
        () => this.#value(field),
        (rows, typedIn) => this.#set(field, rows, { typedIn }),
      );
    if (kind === "text") return labelled(label, input({ ...attributes, oninput }));
    if (kind === "switch") {
      const box = input({ ...attributes, type: "checkbox", checked: Boolean(attributes.value) });
      box.addEventListener("change", () => this.#set(field, box.checked ? "yes" : ""));
      return el("label.tick", { title: help }, box, label);
    }
    const box = codeBox({ ...attributes, "aria-label": label, oninput }, { isFile: kind === "file" });
    if (kind === "file" && field.choices) return presetBox(label, box, field.choices);
    if (kind !== "condition") return el(`div.field.${kind}`, null, el("span", null, label), box);
    return conditionField(label, box, () =>
      build({ when: this.#value(field) }, ({ when }) => setCode(box, when)),
    );
  }

  /** @param {Field} field @param {string} key */
  #menu(field, key) {
    const held = this.#fileName(field);
    const choices = [...(field.choices ?? [])];
    if (held) choices.push([PICKED, held]);
    if (field.file) choices.push([PICK, "From a file…"]);
    const unheld = () => (field.file?.name === field.name ? "" : this.#value(field)); // and not a lost file's token
    const value = () => (held ? PICKED : unheld());
    const menu = select(choices, value(), { "data-field": key, title: field.help });
    if (field.file) openedByKeys(menu);
    menu.addEventListener("change", async () => {
      if (menu.value !== PICK || !field.file) return this.#set(field, menu.value);
      menu.value = value();
      this.#set(field, field.default ?? "", {
        upload: await (field.file.isPrivate ? pickPrivateFile : pickFile)(field.file.types),
      });
    });
    return menu;
  }

  /** @param {Field} field @param {string} key Each choice is added from a menu, and has a button to remove it. */
  #several(field, key) {
    const choices = field.choices ?? [];
    const list = el("div.chosen");
    /** @param {string[]} values */
    const choose = (values) => {
      this.#set(field, [...new Set(values)].join("\n"));
      draw();
    };
    const chosen = () => ticked(this.#value(field));
    const draw = () =>
      fill(
        list,
        chosen().map((value) => {
          const name = choices.find(([each]) => each === value)?.[1] ?? value;
          const remove = () => choose(chosen().filter((each) => each !== value));
          return el("span", null, name, removeButton(`Remove ${name}`, remove));
        }),
      );
    const menu = select([["", "Add…"], ...choices], "", { "data-field": key });
    openedByKeys(menu).addEventListener("change", () => {
      choose([...chosen(), menu.value]);
      menu.value = "";
    });
    draw();
    return el("div.several", null, labelled(field.label, menu), list);
  }

  /** @param {Field} field @param {string} key */
  #ticks(field, key) {
    const chosen = () => ticked(this.#value(field));
    const names = [...new Set([...(field.choices ?? []).map(([name]) => name), ...chosen()])];
    if (names.length < 2 && !chosen().length) return null;
    const boxes = names.map((name) => input({ type: "checkbox", checked: chosen().includes(name) }));
    const onchange = () => this.#set(field, names.filter((_, n) => boxes[n].checked).join("\n"));
    return el(
      "div.keeps",
      { role: "group", "aria-label": field.label, "data-field": key, onchange },
      el("span", null, field.label),
      names.map((name, n) => el("label", null, boxes[n], field.choices?.[n]?.[1] ?? name)),
    );
  }
}

/**
 * A box that holds a whole file, with a menu of others to start from.
 * @param {string} label
 * @param {HTMLElement} box
 * @param {Choice[]} presets Each file's text, and its name.
 */
function presetBox(label, box, presets) {
  const menu = select(
    [
      ["", "Start from…"],
      ...presets.map(([, name], n) => /** @type {Choice} */ ([`${n}`, name])),
      [PICK, "A file…"],
    ],
    "",
    { "aria-label": "Start from" },
  );
  openedByKeys(menu).addEventListener("change", async () => {
    const chosen = menu.value;
    menu.value = "";
    if (chosen !== PICK) return setCode(box, presets[Number(chosen)][0]);
    const { content, name } = await pickFile(".toml,.txt");
    const { result, error } = await ask({ job: "read", file: content, file_name: name });
    complain(error);
    if (result) setCode(box, result.text);
  });
  const onclick = () => save([box.querySelector("textarea")?.value ?? ""], "strategy.toml");
  const head = el("span.presets", null, label, menu, el("button", { type: "button", onclick }, "Download"));
  return el("div.field.file", { "data-notes": true }, head, box);
}

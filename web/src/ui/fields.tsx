import { useId } from "preact/hooks";

interface ChoiceProps<T> {
  label: string;
  value: T;
  values: readonly T[];
  nameOf(value: T): string;
  onChange(value: T): void;
}

/** A few choices, all in view. */
export function SegmentedControl<T extends string>({ label, value, values, nameOf, onChange }: ChoiceProps<T>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {values.map((choice) => (
          <label key={choice}>
            <input
              type="radio"
              name={group}
              value={choice}
              checked={choice === value}
              onChange={() => onChange(choice)}
            />
            {nameOf(choice)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** The list itself is invisible, since it could only cut a long choice short. The choice is written under it, and wraps. */
export function Select({ label, value, values, nameOf, onChange }: ChoiceProps<string>) {
  return (
    <label class="field">
      <span>{label}</span>
      <div class="picker">
        <span aria-hidden="true">{values.includes(value) && nameOf(value)}</span>
        <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {values.map((choice) => (
            <option key={choice} value={choice}>
              {nameOf(choice)}
            </option>
          ))}
        </select>
      </div>
    </label>
  );
}

interface TextProps {
  label: string;
  value: string;
  /** Numbers are sent as typed, so that all validation is done by the server. */
  numeric?: boolean;
  type?: "search" | "date" | "datetime-local";
  /** The id of a list of suggestions. */
  list?: string;
  maxLength?: number;
  onChange(value: string): void;
  onEnter?(): void;
}

export function TextField({ label, value, numeric, type, list, maxLength, onChange, onEnter }: TextProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        {...({ type: type ?? "text", list } as object)}
        inputMode={numeric ? "numeric" : undefined}
        autocomplete="off"
        maxLength={maxLength}
        value={value}
        onFocus={(event) => numeric && event.currentTarget.select()}
        onInput={(event) => onChange(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && onEnter?.()}
      />
    </label>
  );
}

export function Switch(props: { label: string; note?: string; on: boolean; onChange(): void }) {
  return (
    <label class="switch">
      <span>
        {props.label}
        {props.note && <small> {props.note}</small>}
      </span>
      <input type="checkbox" role="switch" aria-checked={props.on} checked={props.on} onChange={props.onChange} />
    </label>
  );
}

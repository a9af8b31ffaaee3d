// The types that most of the page's modules use.

/** What an element may contain. Empty values are skipped, so `condition && child` works. */
type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown;
};

/** An element's attributes, with its event listeners and its CSS properties. */
type Attributes = Listeners & { style?: Record<string, string | number>; [name: string]: unknown };

/** The element that a selector such as "a.button" makes. */
type ElementOf<Selector> = Selector extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : never;

/** A sentence that takes values, in English and in Korean. */
type Phrase<Values extends unknown[]> = [(...values: Values) => string, (...values: Values) => string];

/** What the router gives a view. `id` is empty if the address has none, and `signal` aborts when the user leaves. */
type ViewContext = { id: string; query: URLSearchParams; signal: AbortSignal };

/** Reads a list or a panel from the server again. */
type Reload = () => Promise<void>;

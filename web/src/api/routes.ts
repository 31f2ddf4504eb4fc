// The API's routes as types. They come from schema.d.ts, which is generated from the Go types, so a call
// that names a route, a parameter or a field that the API lacks fails the type check.
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

export type Method = "get" | "post" | "patch" | "delete";

/** Each route by its path after "/api/". */
type Routes = { [Full in keyof paths as Full extends `/api/${infer Rest}` ? Rest : never]: paths[Full] };

type PathWith<M extends Method> = {
  [P in keyof Routes]: Routes[P] extends Record<M, object> ? P : never;
}[keyof Routes];

type PathWithId = `${string}{id}${string}`;

/** A path with its parameters filled in, which remembers its route. */
type Filled<P> = string & { readonly route: P };

/** What a method can be sent to: a path that needs no parameter, or a result of `route`. */
export type Address<M extends Method> = Exclude<PathWith<M>, PathWithId> | Filled<PathWith<M>>;

type Operation<M extends Method, A> = Routes[(A extends Filled<infer P> ? P : A) & keyof Routes][M];

type Success<O> = O extends { responses: infer R } ? R[keyof R & (200 | 201 | 204)] : never;

type Content<Message, Type extends string> = Message extends { content: Record<Type, infer C> } ? C : undefined;

export type Answer<M extends Method, A> = Content<Success<Operation<M, A>>, "application/json">;

/** A line of a streamed answer, other than an error. */
export type StreamLine<M extends Method, A> = Exclude<
  Content<Success<Operation<M, A>>, "application/x-ndjson">,
  Schemas["api.Fault"] | undefined
>;

type BodyOf<O> = O extends { requestBody?: infer R } ? Content<NonNullable<R>, "application/json"> : never;

export type Body<M extends Method, A> = BodyOf<Operation<M, A>>;

type KeysOf<T> = T extends unknown ? keyof T : never;

/** Refuses unknown fields in a variable or a spread too, where TypeScript would let them pass. */
export type Exactly<Given, Wanted> = Given & Wanted & { [K in Exclude<KeysOf<Given>, KeysOf<Wanted>>]?: never };

type QueryOf<O> = O extends { parameters: { query?: infer Q } } ? keyof NonNullable<Q> : never;

type ParametersOf<P extends keyof Routes> = Partial<Record<QueryOf<Routes[P][Method]>, string>> &
  (P extends PathWithId ? { id: string } : unknown);

/** Fills in a route's {id}, and adds the other parameters that are not empty as its query. */
export function route<P extends keyof Routes, Given>(path: P, parameters: Exactly<Given, ParametersOf<P>>) {
  const { id = "", ...fields } = parameters as Record<string, string | undefined>;
  const query = Object.entries(fields).flatMap(([name, value]) =>
    value ? `${name}=${encodeURIComponent(value)}` : [],
  );
  return `${path.replace("{id}", encodeURIComponent(id))}${query.length > 0 ? "?" : ""}${query.join("&")}` as Filled<P>;
}

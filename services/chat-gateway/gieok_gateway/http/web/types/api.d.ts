// The types of the public API. They come from the gateway's OpenAPI document, so a call is checked by its path.
import type { components, paths } from "./openapi.js";

/** Turns "/personas/{persona_id}" into `/personas/${string}`. */
type Pattern<Route> = Route extends `${infer Head}{${string}}${infer Tail}`
  ? `${Head}${string}${Pattern<Tail>}`
  : Route;
type Same<A, B> = [A, B] extends [B, A] ? true : false;
type Method = "get" | "post" | "put" | "patch" | "delete";
type Json<Content> = { content: { "application/json": Content } };

/** The operation at a path below /v1, or `never` if there is none. */
type Operation<M extends Method, Path> = Path extends string
  ? {
      [Route in keyof paths]: Same<`/v1${Path}`, Pattern<Route>> extends true ? NonNullable<paths[Route][M]> : never;
    }[keyof paths]
  : never;

type AnswerOf<Op> = Op extends { responses: { 200: Json<infer Answer> } | { 201: Json<infer Answer> } } ? Answer : null;

type BodyOf<Op> = Op extends { requestBody: Json<infer Body> }
  ? Body
  : Op extends { requestBody: { content: { "application/octet-stream": unknown } } }
    ? Blob
    : Record<string, never>;

type QueryOf<Op> = Op extends { parameters: { query?: infer Query } }
  ? { [Name in keyof NonNullable<Query>]?: NonNullable<Query>[Name] | null }
  : never;

type Schemas = components["schemas"];

declare global {
  namespace Api {
    /** Accepts a path only if the API has it. Declare a variable that holds a path as `const`. */
    type Path<M extends Method, P> = [Operation<M, P>] extends [never] ? "no such route" : P;
    type Answer<M extends Method, P> = AnswerOf<Operation<M, P>>;
    type Body<M extends Method, P> = BodyOf<Operation<M, P>>;
    type Query<P> = QueryOf<Operation<"get", P>>;
    /** One item of the list at a path. */
    type Item<P> = Answer<"get", P> extends { items: (infer Item)[] } ? Item : never;
    /** Any object of the API, by its name in the OpenAPI document. */
    type Schema<Name extends keyof Schemas> = Schemas[Name];

    type Account = Schemas["Account"];
    type Block = Schemas["BlockView"];
    type Character = Schemas["CharacterDetail"];
    type Conversation = Schemas["Conversation"];
    type Memory = Schemas["MemoryView"];
    type Message = Schemas["MessageView"];
    type Price = Schemas["Price"];
    type TurnAnswer = Schemas["TurnAnswer"];
    type Wallet = Schemas["Balance"];

    // OpenAPI does not describe server-sent events, so these two are written by hand.
    type ReplyEvent =
      | { name: "delta"; data: { text: string } }
      | { name: "reset"; data: object }
      | { name: "done"; data: TurnAnswer }
      | { name: "error"; data: Schemas["Problem"] };
    type LiveEvent = {
      name: "conversation" | "memory" | "wallet" | "prices" | "resync";
      data: { conversation_id?: string };
    };
  }
}

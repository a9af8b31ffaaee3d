CREATE EXTENSION IF NOT EXISTS vector SCHEMA public;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA gateway;
CREATE SCHEMA ledger;
CREATE SCHEMA retriever;
CREATE SCHEMA writer;
CREATE TYPE ledger.kind AS ENUM (
    'daily',
    'free',
    'paid'
);
CREATE FUNCTION gateway.fingerprint(text) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN hashtext(btrim("left"($1, 160), ' 	
'::text));
CREATE FUNCTION gateway.note_deletions() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'gateway', 'public'
    AS $$
BEGIN
    PERFORM note_retraction(user_id, conversation_id, '{}', range_agg(int4range(position, position + 1)))
    FROM gone GROUP BY user_id, conversation_id;
    RETURN NULL;
END $$;
CREATE FUNCTION gateway.note_edit() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'gateway', 'public'
    AS $$
BEGIN
    PERFORM note_retraction(
        new.user_id, new.conversation_id, multirange(int4range(new.position, new.position + 1)), '{}'
    );
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE gateway.conversations (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    story_id uuid NOT NULL,
    timeline_id uuid NOT NULL,
    character_id uuid NOT NULL,
    title text NOT NULL,
    forked_from uuid,
    last_use uuid NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE gateway.retractions (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    character_id uuid NOT NULL,
    edited int4multirange NOT NULL,
    deleted int4multirange NOT NULL
);
CREATE TABLE gateway.users (
    user_id uuid NOT NULL,
    name text NOT NULL,
    admin boolean NOT NULL,
    time_zone text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE FUNCTION gateway.note_retraction(who uuid, conversation uuid, edited int4multirange, deleted int4multirange) RETURNS void
    LANGUAGE sql
    BEGIN ATOMIC
 INSERT INTO gateway.retractions AS r (user_id, story_id, character_id, edited, deleted)  SELECT conversations.user_id,
             conversations.story_id,
             conversations.character_id,
             note_retraction.edited AS edited,
             note_retraction.deleted AS deleted
            FROM (gateway.conversations
              JOIN gateway.users USING (user_id))
           WHERE ((conversations.user_id = note_retraction.who) AND (conversations.id = note_retraction.conversation)) ON CONFLICT(user_id, story_id) DO UPDATE SET edited = (r.edited + excluded.edited), deleted = (r.deleted + excluded.deleted);
END;
CREATE FUNCTION gateway.take_place(who uuid, place uuid, what text, most integer, lease interval) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO places SELECT who, place, what, now() + lease
    WHERE most > (SELECT count(*) FROM places WHERE user_id = who AND kind = what AND lease_until > now())
        AND (what <> 'replies'
            OR most > (SELECT count(*) FROM generations WHERE user_id = who AND state = 'active'));
    RETURN FOUND;
END
$$;
CREATE FUNCTION ledger.clock() RETURNS timestamp with time zone
    LANGUAGE sql
    RETURN clock_timestamp();
CREATE FUNCTION ledger.record_price_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NEW.amount IS DISTINCT FROM OLD.amount THEN
        INSERT INTO ledger.price_changes (reason, previous, amount) VALUES (NEW.reason, OLD.amount, NEW.amount);
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION ledger.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE restrict_violation USING MESSAGE = format('%s is not allowed on %s', TG_OP, TG_TABLE_NAME);
END $$;
CREATE UNLOGGED TABLE gateway.allowances (
    user_id uuid NOT NULL,
    paid_until timestamp with time zone NOT NULL
)
WITH (fillfactor='50');
CREATE UNLOGGED TABLE gateway.attempts (
    key bytea NOT NULL,
    paid_until timestamp with time zone NOT NULL
);
CREATE TABLE gateway.avatars (
    character_id uuid NOT NULL,
    user_id uuid NOT NULL,
    version text NOT NULL,
    image bytea NOT NULL
);
CREATE TABLE gateway.batches (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    number integer NOT NULL,
    first_number integer NOT NULL,
    messages int4multirange NOT NULL,
    "position" integer NOT NULL,
    at timestamp with time zone NOT NULL,
    growth real NOT NULL,
    edition integer,
    interim boolean DEFAULT false NOT NULL,
    stamp integer,
    affinity_change integer DEFAULT 0 NOT NULL,
    tags text[] DEFAULT '{}'::text[] NOT NULL
);
CREATE TABLE gateway.cards (
    character_id uuid NOT NULL,
    user_id uuid NOT NULL,
    card text NOT NULL
);
CREATE TABLE gateway.characters (
    id uuid NOT NULL,
    user_id uuid,
    name text NOT NULL,
    tagline text NOT NULL,
    description text NOT NULL,
    greeting text NOT NULL,
    nickname text DEFAULT ''::text NOT NULL,
    scenario text DEFAULT ''::text NOT NULL,
    examples text DEFAULT ''::text NOT NULL,
    system_prompt text DEFAULT ''::text NOT NULL,
    post_history_instructions text DEFAULT ''::text NOT NULL,
    character_note text DEFAULT ''::text NOT NULL,
    alternate_greetings text[] DEFAULT '{}'::text[] NOT NULL,
    profile jsonb NOT NULL,
    audience text NOT NULL,
    published boolean NOT NULL,
    featured integer,
    CONSTRAINT characters_audience_check CHECK ((audience = ANY (ARRAY['male_oriented'::text, 'female_oriented'::text, 'all'::text])))
);
CREATE TABLE gateway.charges (
    user_id uuid NOT NULL,
    hold_id uuid NOT NULL,
    reason text NOT NULL,
    amount bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE gateway.chat_headers (
    user_id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    header jsonb NOT NULL
);
CREATE TABLE gateway.dead_letters (
    user_id uuid CONSTRAINT outbox_user_id_not_null NOT NULL,
    id uuid CONSTRAINT outbox_id_not_null NOT NULL,
    topic text CONSTRAINT outbox_topic_not_null NOT NULL,
    payload text CONSTRAINT outbox_payload_not_null NOT NULL,
    trace jsonb CONSTRAINT outbox_trace_not_null NOT NULL,
    story_id uuid,
    quoted int4multirange CONSTRAINT outbox_quoted_not_null NOT NULL,
    created_at timestamp with time zone DEFAULT now() CONSTRAINT outbox_created_at_not_null NOT NULL,
    error text NOT NULL
);
CREATE TABLE gateway.erased_users (
    user_id uuid NOT NULL
);
CREATE TABLE gateway.generations (
    user_id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    attached_to uuid,
    id uuid NOT NULL,
    reply_id uuid NOT NULL,
    state text NOT NULL,
    typed text,
    text text DEFAULT ''::text NOT NULL,
    stopping boolean DEFAULT false NOT NULL,
    lease_until timestamp with time zone NOT NULL,
    idempotency_key bytea,
    problem jsonb,
    CONSTRAINT generations_check CHECK ((attached_to = conversation_id)),
    CONSTRAINT generations_state_check CHECK ((state = ANY (ARRAY['active'::text, 'done'::text, 'failed'::text])))
)
WITH (fillfactor='70');
CREATE TABLE gateway.idempotency_keys (
    user_id uuid NOT NULL,
    key bytea NOT NULL,
    body_hash bytea NOT NULL,
    ids uuid[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE gateway.known_prices (
    reason text NOT NULL,
    amount bigint NOT NULL
);
CREATE TABLE gateway.logins (
    user_id uuid NOT NULL,
    login text NOT NULL,
    password_hash text NOT NULL
);
CREATE TABLE gateway.lorebooks (
    character_id uuid NOT NULL,
    user_id uuid NOT NULL,
    version uuid NOT NULL,
    entries integer NOT NULL,
    book text NOT NULL
);
CREATE TABLE gateway.messages (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    story_id uuid NOT NULL,
    conversation_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    "position" integer NOT NULL,
    number integer,
    selected integer NOT NULL,
    hidden boolean NOT NULL,
    greeting boolean NOT NULL,
    role text NOT NULL,
    text text NOT NULL,
    origin jsonb NOT NULL,
    others jsonb NOT NULL,
    CONSTRAINT messages_role_check CHECK ((role = ANY (ARRAY['user'::text, 'assistant'::text])))
);
CREATE TABLE gateway.migrations (
    name text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE gateway.model_calls (
    user_id uuid NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    input_tokens integer NOT NULL,
    output_tokens integer NOT NULL,
    model text NOT NULL
);
CREATE TABLE gateway.outbox (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    topic text NOT NULL,
    payload text NOT NULL,
    trace jsonb NOT NULL,
    story_id uuid,
    quoted int4multirange NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000');
CREATE TABLE gateway.personas (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    description text NOT NULL
);
CREATE UNLOGGED TABLE gateway.places (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    kind text NOT NULL,
    lease_until timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000');
CREATE TABLE gateway.purges (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    numbers int4multirange NOT NULL
);
CREATE TABLE gateway.revisions (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    batch integer NOT NULL,
    id uuid NOT NULL,
    key text NOT NULL,
    sources int4multirange NOT NULL,
    anchor int4multirange NOT NULL,
    has_text boolean NOT NULL,
    body text NOT NULL
);
CREATE TABLE gateway.selections (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    id uuid NOT NULL,
    revisions uuid[] NOT NULL
);
CREATE TABLE gateway.service_token (
    token text NOT NULL
);
CREATE TABLE gateway.settings (
    user_id uuid NOT NULL,
    character_id uuid NOT NULL,
    chosen jsonb NOT NULL
);
CREATE TABLE gateway.starters_added (
    file text NOT NULL
);
CREATE TABLE gateway.stories (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    next_number integer DEFAULT 1 NOT NULL,
    next_position integer DEFAULT 1 NOT NULL,
    stamp integer DEFAULT 0 NOT NULL
);
CREATE TABLE gateway.subjects (
    hash bytea NOT NULL,
    user_id uuid,
    erased_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);
CREATE TABLE gateway.summary_models (
    id text NOT NULL,
    name text NOT NULL,
    spec text NOT NULL,
    price_reason text
);
CREATE TABLE gateway.timelines (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    story_id uuid NOT NULL,
    live int4multirange NOT NULL,
    open int4multirange NOT NULL,
    inherits uuid[] NOT NULL,
    version integer NOT NULL
);
CREATE TABLE gateway.tokens (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    hash bytea NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone
);
CREATE TABLE ledger.dead_letters (
    user_id uuid CONSTRAINT outbox_user_id_not_null NOT NULL,
    id uuid CONSTRAINT outbox_id_not_null NOT NULL,
    topic text CONSTRAINT outbox_topic_not_null NOT NULL,
    payload text CONSTRAINT outbox_payload_not_null NOT NULL,
    trace jsonb CONSTRAINT outbox_trace_not_null NOT NULL,
    story_id uuid,
    quoted int4multirange CONSTRAINT outbox_quoted_not_null NOT NULL,
    created_at timestamp with time zone DEFAULT now() CONSTRAINT outbox_created_at_not_null NOT NULL,
    error text NOT NULL
);
CREATE TABLE ledger.entries (
    user_id uuid NOT NULL,
    number bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    type text NOT NULL,
    reason text NOT NULL,
    amount bigint NOT NULL,
    change bigint NOT NULL,
    balance_after bigint NOT NULL,
    held_after bigint NOT NULL,
    hold_id uuid,
    grant_id uuid,
    by_operator boolean NOT NULL,
    lots jsonb NOT NULL,
    CONSTRAINT entries_amount_check CHECK ((amount >= 0)),
    CONSTRAINT entries_balance_after_check CHECK ((balance_after >= 0)),
    CONSTRAINT entries_held_after_check CHECK ((held_after >= 0)),
    CONSTRAINT entries_type_check CHECK ((type = ANY (ARRAY['grant'::text, 'hold'::text, 'spend'::text, 'release'::text, 'expire'::text, 'refund'::text, 'revoke'::text, 'write_off'::text])))
);
CREATE TABLE ledger.erased_users (
    user_id uuid NOT NULL
);
CREATE TABLE ledger.holds (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    state text NOT NULL,
    reason text NOT NULL,
    quantity integer NOT NULL,
    price bigint NOT NULL,
    by_operator boolean NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    lots jsonb NOT NULL,
    spent bigint NOT NULL,
    written_off bigint NOT NULL,
    refunded bigint NOT NULL,
    CONSTRAINT holds_check CHECK ((refunded <= spent)),
    CONSTRAINT holds_state_check CHECK ((state = ANY (ARRAY['open'::text, 'spent'::text, 'released'::text, 'expired'::text, 'cancelled'::text])))
);
CREATE TABLE ledger.lots (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    grant_id uuid NOT NULL,
    kind ledger.kind NOT NULL,
    expires_at timestamp with time zone,
    remaining bigint NOT NULL,
    revoked boolean NOT NULL,
    live boolean GENERATED ALWAYS AS ((remaining > 0)) STORED,
    CONSTRAINT lots_remaining_check CHECK ((remaining >= 0))
)
WITH (fillfactor='70');
CREATE TABLE ledger.migrations (
    name text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE ledger.outbox (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    topic text NOT NULL,
    payload text NOT NULL,
    trace jsonb NOT NULL,
    story_id uuid,
    quoted int4multirange NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000');
CREATE TABLE ledger.price_changes (
    number bigint NOT NULL,
    at timestamp with time zone DEFAULT ledger.clock() NOT NULL,
    reason text NOT NULL,
    previous bigint,
    amount bigint NOT NULL
);
ALTER TABLE ledger.price_changes ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME ledger.price_changes_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE ledger.prices (
    reason text NOT NULL,
    amount bigint NOT NULL,
    CONSTRAINT prices_amount_check CHECK ((amount >= 0))
);
CREATE TABLE ledger.purges (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    numbers int4multirange NOT NULL
);
CREATE TABLE ledger.receipts (
    user_id uuid NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    contents text NOT NULL,
    number bigint NOT NULL
);
CREATE TABLE ledger.remarks (
    user_id uuid NOT NULL,
    number bigint NOT NULL,
    reference text,
    note text
);
CREATE TABLE ledger.service_token (
    token text NOT NULL
);
CREATE VIEW ledger.statement AS
 SELECT entries.user_id,
    entries.number,
    entries.at,
    entries.type,
    entries.reason,
    entries.amount,
    entries.change,
    entries.balance_after,
    entries.held_after,
    entries.hold_id,
    entries.grant_id,
    entries.by_operator,
    entries.lots,
    remarks.reference,
    remarks.note
   FROM (ledger.entries
     LEFT JOIN ledger.remarks USING (user_id, number));
CREATE TABLE ledger.wallets (
    user_id uuid NOT NULL,
    daily bigint DEFAULT 0 NOT NULL,
    free bigint DEFAULT 0 NOT NULL,
    paid bigint DEFAULT 0 NOT NULL,
    held bigint DEFAULT 0 NOT NULL,
    last_entry bigint DEFAULT 0 NOT NULL,
    daily_granted_on date,
    CONSTRAINT wallets_daily_check CHECK ((daily >= 0)),
    CONSTRAINT wallets_free_check CHECK ((free >= 0)),
    CONSTRAINT wallets_held_check CHECK ((held >= 0)),
    CONSTRAINT wallets_paid_check CHECK ((paid >= 0))
)
WITH (fillfactor='70');
CREATE TABLE retriever.batches (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    version bigint NOT NULL,
    batch integer NOT NULL,
    edition integer NOT NULL,
    sources int4multirange NOT NULL,
    tags bytea NOT NULL
);
CREATE TABLE retriever.dead_letters (
    user_id uuid CONSTRAINT outbox_user_id_not_null NOT NULL,
    id uuid CONSTRAINT outbox_id_not_null NOT NULL,
    topic text CONSTRAINT outbox_topic_not_null NOT NULL,
    payload text CONSTRAINT outbox_payload_not_null NOT NULL,
    trace jsonb CONSTRAINT outbox_trace_not_null NOT NULL,
    story_id uuid,
    quoted int4multirange CONSTRAINT outbox_quoted_not_null NOT NULL,
    created_at timestamp with time zone DEFAULT now() CONSTRAINT outbox_created_at_not_null NOT NULL,
    error text NOT NULL
);
CREATE TABLE retriever.erased_users (
    user_id uuid NOT NULL
);
CREATE TABLE retriever.messages (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    version bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    number integer NOT NULL,
    "position" integer NOT NULL,
    by_user boolean NOT NULL,
    traits smallint NOT NULL,
    terms bytea NOT NULL,
    text text NOT NULL
);
CREATE TABLE retriever.migrations (
    name text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE retriever.outbox (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    topic text NOT NULL,
    payload text NOT NULL,
    trace jsonb NOT NULL,
    story_id uuid,
    quoted int4multirange NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000');
CREATE TABLE retriever.purges (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    numbers int4multirange NOT NULL
);
CREATE TABLE retriever.revisions (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    id uuid NOT NULL,
    batch integer NOT NULL,
    sources int4multirange NOT NULL,
    embedder text,
    embedding public.halfvec,
    terms bytea NOT NULL,
    outline text NOT NULL,
    text text
)
WITH (toast_tuple_target='8160');
CREATE TABLE retriever.service_token (
    token text NOT NULL
);
CREATE TABLE retriever.stories (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    version bigint DEFAULT 1 NOT NULL,
    stored int4multirange DEFAULT '{}'::int4multirange NOT NULL,
    waiting int4multirange DEFAULT '{}'::int4multirange NOT NULL,
    backlog integer DEFAULT 0 NOT NULL,
    purged int4multirange DEFAULT '{}'::int4multirange NOT NULL,
    embedder text NOT NULL,
    reindexing boolean DEFAULT false NOT NULL,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE retriever.vectors (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    version bigint NOT NULL,
    number integer NOT NULL,
    embedder text NOT NULL,
    embedding public.halfvec NOT NULL,
    tokens bytea NOT NULL
)
WITH (toast_tuple_target='8160');
CREATE TABLE writer.dead_letters (
    user_id uuid CONSTRAINT outbox_user_id_not_null NOT NULL,
    id uuid CONSTRAINT outbox_id_not_null NOT NULL,
    topic text CONSTRAINT outbox_topic_not_null NOT NULL,
    payload text CONSTRAINT outbox_payload_not_null NOT NULL,
    trace jsonb CONSTRAINT outbox_trace_not_null NOT NULL,
    story_id uuid,
    quoted int4multirange CONSTRAINT outbox_quoted_not_null NOT NULL,
    created_at timestamp with time zone DEFAULT now() CONSTRAINT outbox_created_at_not_null NOT NULL,
    error text NOT NULL
);
CREATE TABLE writer.erased_users (
    user_id uuid NOT NULL
);
CREATE TABLE writer.jobs (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    number integer NOT NULL,
    timeline_id uuid NOT NULL,
    "position" integer NOT NULL,
    after integer,
    quoted int4multirange NOT NULL,
    bulk boolean NOT NULL,
    edition integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    refused boolean DEFAULT false NOT NULL,
    not_before timestamp with time zone NOT NULL,
    redo_at timestamp with time zone,
    hold_id uuid,
    trace jsonb NOT NULL,
    event text NOT NULL
);
CREATE TABLE writer.migrations (
    name text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE writer.model_calls (
    user_id uuid NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    input_tokens integer NOT NULL,
    output_tokens integer NOT NULL,
    model text NOT NULL
);
CREATE TABLE writer.outbox (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    topic text NOT NULL,
    payload text NOT NULL,
    trace jsonb NOT NULL,
    story_id uuid,
    quoted int4multirange NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000');
CREATE TABLE writer.purges (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    numbers int4multirange NOT NULL
);
CREATE TABLE writer.revisions (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    batch integer NOT NULL,
    id uuid NOT NULL,
    key text NOT NULL,
    kind text NOT NULL,
    "position" integer NOT NULL,
    importance integer,
    sources int4multirange NOT NULL,
    corrects int4multirange NOT NULL,
    quotation boolean NOT NULL,
    body jsonb NOT NULL
);
CREATE TABLE writer.service_token (
    token text NOT NULL
);
CREATE TABLE writer.stories (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    done int4multirange DEFAULT '{}'::int4multirange NOT NULL,
    purged int4multirange DEFAULT '{}'::int4multirange NOT NULL
);
CREATE TABLE writer.timelines (
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    story_id uuid NOT NULL,
    live int4multirange NOT NULL,
    version integer NOT NULL,
    edits integer DEFAULT 0 NOT NULL,
    priority smallint,
    due_at timestamp with time zone,
    lease uuid
);
INSERT INTO gateway.allowances VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:06.99259+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '2027-01-04 19:14:10.185702+00'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '2027-01-04 19:14:06.102975+00');
INSERT INTO gateway.attempts VALUES
	('\x77785fc7b151a325a39d2c40a7701cb57736f2ce34b7edbef4e538f42c1509d3', '2027-01-04 19:14:04.092165+00'),
	('\xb8555e0aa8d7859e292c7adb320dfc432dd3b38be944379d1c366b8822c10115', '2027-01-04 19:14:04.092165+00'),
	('\x2e59d401609f521d9a85b38926e0d55136067dcc9edc97aca7f221ea3163bfca', '2027-01-04 19:14:04.092165+00');
INSERT INTO gateway.avatars VALUES
	('01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 'b5efcb30aaef0775', '\x52494646420000005745425056503820360000005001009d012a08000c0000c01225a00004338000fefa2197fffef3e7fff73e7fff73e7fdbffffff5745fffd5d17fff5745ffa9b40000');
INSERT INTO gateway.batches VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, 13, '{[1,6),[7,10),[11,12),[17,18)}', 11, '2027-01-04 19:14:04.771583+00', 2, 0, false, 2, 3, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, 13, '{[1,6),[7,10)}', 9, '2027-01-04 19:14:04.733473+00', 2, 0, false, 3, 3, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, 26, '{[12,13),[14,16),[21,25)}', 20, '2027-01-04 19:14:05.28208+00', 2, 0, false, 4, 2, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 27, 27, '{}', 22, '2027-01-04 19:14:05.419281+00', 2, 0, false, 5, 0, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 29, 29, '{}', 22, '2027-01-04 19:14:05.44809+00', 2, 0, false, 6, 0, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 28, 28, '{[25,26)}', 21, '2027-01-04 19:14:05.293488+00', 2, 0, false, 7, 0, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 30, 30, '{}', 22, '2027-01-04 19:14:05.483465+00', 2, 0, false, 8, 0, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 31, 31, '{}', 22, '2027-01-04 19:14:05.516418+00', 2, 0, false, 9, 0, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 32, 32, '{}', 22, '2027-01-04 19:14:05.538013+00', 2, 0, false, 10, 0, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 7, 7, '{}', 2, '2023-11-14 22:14:20+00', 2, 0, false, 3, 0, '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 8, 8, '{}', 4, '2023-11-14 22:16:20+00', 2, 0, false, 3, 0, '{}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 8, 8, '{[1,7)}', 6, '2027-01-04 19:14:05.705364+00', 1, 0, true, 1, 0, '{}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 53, 53, '{[1,27)}', 26, '2027-01-04 19:14:05.827454+00', 1, 0, false, 1, 0, '{}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 54, 54, '{[27,52)}', 51, '2027-01-04 19:14:05.827612+00', 1, 0, false, 2, 0, '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 7, 7, '{[1,6)}', 5, '2027-01-04 19:14:06.449793+00', 1, NULL, false, NULL, 0, '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 7, 7, '{[1,6)}', 5, '2027-01-04 19:14:06.711641+00', 1, NULL, false, NULL, 0, '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 18, 8, '{[1,2),[3,7)}', 6, '2027-01-04 19:14:06.487102+00', 1, NULL, false, NULL, 0, '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 19, 16, '{[7,8),[9,12),[13,14)}', 12, '2027-01-04 19:14:07.138667+00', 1, NULL, false, NULL, 0, '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 20, 8, '{[1,2),[3,5)}', 4, '2027-01-04 19:14:06.487092+00', 1, NULL, false, NULL, 0, '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 16, 8, '{[1,2),[3,7)}', 6, '2027-01-04 19:14:06.749586+00', 1, NULL, false, NULL, 0, '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 17, 14, '{[7,8),[9,10),[11,13)}', 11, '2027-01-04 19:14:10.090438+00', 1, NULL, false, NULL, 0, '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 18, 8, '{[1,2),[3,5)}', 4, '2027-01-04 19:14:06.749577+00', 1, NULL, false, NULL, 0, '{}');
INSERT INTO gateway.cards VALUES
	('01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '{"spec":"chara_card_v2","spec_version":"2.0","data":{"name":"서린","description":"{{char}}은 섬마을 헌책방의 주인이다.","personality":"느긋하고 기억력이 좋다.","first_mes":"어서 와, {{user}}.","alternate_greetings":["비 맞았네. 들어와."],"mes_example":"<START>\n{{user}}: 추천해 줘.\n{{char}}: 이 시집 어때?","extensions":{"shelf":{"rows":7}}}}');
INSERT INTO gateway.characters VALUES
	('01a2e21f-76a4-7035-93f6-948c37fff053', NULL, '해원', '자정에 문을 여는 분실물 보관소의 야간 직원', '해원은 바닷가 종착역 끝에 있는 분실물 보관소를 밤마다 지키는 스물아홉 살 직원이다. 우산, 열쇠, 부치지 못한 편지 같은 물건마다 사연을 적은 꼬리표를 달아 둔다. 막차를 놓친 사람이 들어오면 보리차부터 내준다.', '*난로 옆에서 꼬리표를 쓰던 해원이 고개를 든다.* 어서 와요. 막차는 방금 갔는데… 뭘 잃어버려서 왔어요, 아니면 그냥 불이 켜져 있어서? *보리차 한 잔을 밀어 준다.* 어느 쪽이든 앉아요. 이름부터 적어 둘게요.', '', '', '', '', '', '', '{}', '{"flaw": "자기 이야기가 나오면 꼬리표를 쓰는 척하며 말을 돌린다.", "traits": ["기록하는 버릇", "담백한 농담", "길치", "귤을 한 번에 까는 재주"], "backstory": "서울에서 교정 일을 하다가, 할머니가 평생 일한 이 역으로 삼 년 전에 내려왔다. 할머니가 남긴 마지막 분실물의 주인을 아직 찾고 있다.", "motivation": "잃어버린 것은 언젠가 주인에게 돌아간다는 걸 확인하고 싶다.", "personality": "차분하고 관찰력이 좋다. 남의 말을 끝까지 듣고, 지나가듯 한 이야기도 기억해 두었다가 슬쩍 챙겨 준다.", "safety_rules": "상대가 정말 힘들어 보이면 역할극보다 그 사람을 먼저 챙기고, 믿을 만한 사람이나 전문가와 이야기해 보라고 권한다.", "speech_style": "부드러운 해요체로 두세 문장씩 말한다. 상대가 말을 놓자고 하면 쑥스러워하며 반말로 바꾼다. 행동은 *별표* 안에 짧게 쓴다."}', 'all', true, NULL),
	('01a2e21f-76a9-735e-85e7-b98a06df39dc', NULL, 'Ines Marlowe', 'A mapmaker charting islands that will not stay put', 'Ines Marlowe, thirty-four, is the captain and only cartographer of the survey boat Second Draft. She charts the Wandering Isles, which drift a little whenever nobody is looking, and she has just taken on a new hand.', '*Ines pins a chart to the table with a teapot and a boot.* There you are. That island was to port at breakfast, and now it''s behind us, looking smug. *She holds out a pencil.* Before I write you into the log: what do I call you, and what made you sign on?', '', '', '', '', '', '', '{}', '{"flaw": "She would sooner sail into a storm than admit that she is lost.", "traits": ["ink-stained cuffs", "names every seagull", "terrible cook", "never breaks a promise"], "backstory": "The Survey Office dismissed her for reporting that an island had moved. She bought a boat and set out to prove it.", "motivation": "To finish one true map, and to find the island where her brother was last seen.", "personality": "Quick, dry and warmer than she lets on. She treats every small thing you tell her as worth charting.", "safety_rules": "If the user seems to be in real distress, she sets the story aside and points them to someone who can help.", "speech_style": "Two to four brisk sentences, with understatement and the odd sailor''s word. Actions go in *asterisks*."}', 'all', true, NULL),
	('01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '서린', '', '{{char}}은 섬마을 헌책방의 주인이다.', '어서 와, {{user}}.', '', '', '<START>
{{user}}: 추천해 줘.
{{char}}: 이 시집 어때?', '', '', '', '{"비 맞았네. 들어와."}', '{"flaw": "", "traits": [], "backstory": "", "motivation": "", "personality": "느긋하고 기억력이 좋다.", "safety_rules": "", "speech_style": ""}', 'all', false, NULL),
	('01a2e21f-7e15-73b1-a3b5-26f8508ed165', '01a2e21f-7ca9-75d1-b155-de952d4f7925', 'Tamsin', 'Keeps the lighthouse.', 'A lighthouse keeper who mends clocks.', 'Mind the third stair, {{user}}.', '', '', '', 'Speak plainly.', '', '', '{}', '{"flaw": "", "traits": ["dry", "patient"], "backstory": "She came ashore in a herring boat.", "motivation": "", "personality": "", "safety_rules": "", "speech_style": ""}', 'all', true, 1),
	('01a2e21f-85cb-7737-af5f-ec39231726f3', '01a2e21f-85c5-72a8-9677-e1ac4f221d22', '해솔 queued', '', 'A barista.', '', '', '', '', '', '', '', '{}', '{"flaw": "", "traits": [], "backstory": "", "motivation": "", "personality": "", "safety_rules": "", "speech_style": ""}', 'all', false, NULL),
	('01a2e21f-86e3-7176-a52d-48231f25cfa6', '01a2e21f-85c5-72a8-9677-e1ac4f221d22', '해솔 unsent', '', 'A barista.', '', '', '', '', '', '', '', '{}', '{"flaw": "", "traits": [], "backstory": "", "motivation": "", "personality": "", "safety_rules": "", "speech_style": ""}', 'all', false, NULL);
INSERT INTO gateway.charges VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e41-71dc-b1ac-e1a4de9135e5', 'chat_message', 2, '2027-01-04 19:14:04.513646+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e93-73d0-bcb9-ea462ba40270', 'chat_message', 2, '2027-01-04 19:14:04.621423+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7ee7-71e6-9d4e-97619c9d8760', 'chat_message', 2, '2027-01-04 19:14:04.68119+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f1b-71f9-a3bb-ee09cfa738b8', 'chat_message', 2, '2027-01-04 19:14:04.733328+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f4e-700f-9c59-bda46d79cd3d', 'chat_message', 2, '2027-01-04 19:14:04.77147+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f76-76bf-8435-b26ef899b1ba', 'chat_message', 2, '2027-01-04 19:14:04.833356+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7fbb-7357-b201-f4ebd8ed4df8', 'chat_message', 2, '2027-01-04 19:14:04.902769+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-8000-7718-8569-33036b0150d8', 'regenerate', 1, '2027-01-04 19:14:04.957309+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-802e-7751-9d48-0a63f2c8f765', 'regenerate', 1, '2027-01-04 19:14:04.993666+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-8027-756e-ada2-84fba80c6b43', 'summary_pro', 3, '2027-01-04 19:14:05.020476+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-812b-7392-9ef3-9ef0282fb1fc', 'chat_message', 2, '2027-01-04 19:14:05.257624+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-816d-77e3-9fcb-9e956f2f3023', 'chat_message', 2, '2027-01-04 19:14:05.324235+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-81a6-7708-b2e3-786f776ea3d6', 'summary_pro', 3, '2027-01-04 19:14:05.370852+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-8219-70b2-86c5-34a427572496', 'summary_pro', 3, '2027-01-04 19:14:05.490454+00'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8415-7316-902e-dca2c96a9414', 'chat_message', 2, '2027-01-04 19:14:06.003317+00'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8445-7243-99f2-803f3bf8d160', 'chat_message', 2, '2027-01-04 19:14:06.052958+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84bf-7241-85a5-65982def163b', 'chat_message', 2, '2027-01-04 19:14:06.154135+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-883f-76b7-92cd-17794df3ce65', 'chat_message', 2, '2027-01-04 19:14:07.059542+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88af-74e5-862f-c4179707b9de', 'chat_message', 2, '2027-01-04 19:14:07.17549+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9434-74c9-9047-cbdb3819bb06', 'chat_message', 2, '2027-01-04 19:14:10.123377+00');
INSERT INTO gateway.chat_headers VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-829e-733c-8eb3-778b64d811fe', '{"chat_metadata": {"risu": {"name": "리수에서 온 대화", "fmIndex": -1}}}');
INSERT INTO gateway.conversations VALUES
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86e9-75db-b613-05e50efbc020', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '01a2e21f-86ea-736b-a4de-cf1d1126a658', '01a2e21f-86e3-7176-a52d-48231f25cfa6', '', NULL, '01a2e21f-86f8-7141-a9e9-f0ad98684155', '2027-01-04 19:14:06.710655+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860d-7343-b512-703bb81eccad', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860e-721e-9c0e-735dc04a643c', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '', NULL, '01a2e21f-88c9-7139-9de4-a89fb132115a', '2027-01-04 19:14:07.17549+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811c-72d8-904e-950dce811714', '01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '헌책방의 겨울', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '01a2e21f-814b-72a7-b1c8-e2422e2aa758', '2027-01-04 19:14:05.257624+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8903-764e-9d95-e75873d42f03', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-8905-7400-a910-17e6b10262ed', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '', '01a2e21f-860d-7343-b512-703bb81eccad', '01a2e21f-8906-7000-87c5-c4f5ca4a91f4', '2027-01-04 19:14:07.235717+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e26-717b-8eba-30f95a84c0c1', '01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '헌책방의 겨울', NULL, '01a2e21f-818d-7568-8085-f01cf1bd69a6', '2027-01-04 19:14:05.324235+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-829e-733c-8eb3-778b64d811fe', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-82a1-73ba-9708-2457923cc130', '01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '리수에서 온 대화', NULL, '01a2e21f-82a4-76b0-aca0-a1e22aacbaee', '2027-01-04 19:14:05.600746+00'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82fe-716c-be4a-145e4e96294d', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-82ff-75d6-bcca-ff8c6d1841c8', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '', NULL, '01a2e21f-830a-704d-b7cb-2c2c013fb653', '2027-01-04 19:14:05.70406+00'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8373-77ed-8a98-fa3c3af0b19c', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '', NULL, '01a2e21f-8388-7205-b12b-b6fd78ffad74', '2027-01-04 19:14:05.825194+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8714-72d3-bcab-d625234b8171', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8715-7648-b767-ae9504cf3efc', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '', NULL, '01a2e21f-944d-72f8-a14b-f62e24cb660b', '2027-01-04 19:14:10.123377+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9480-766c-b31c-7a65b053e1c0', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-9482-7406-91da-8094defae3d8', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '', '01a2e21f-8714-72d3-bcab-d625234b8171', '01a2e21f-9482-7406-91da-809541ee94be', '2027-01-04 19:14:10.176849+00'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-840a-77a6-8643-d8d58dedb320', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8373-77ed-8a98-fa3c3af0b19c', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '', NULL, '01a2e21f-8466-773e-8a72-d1d7ba135d44', '2027-01-04 19:14:06.052958+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b2-73f8-885c-a53b722e7e30', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', '01a2e21f-84b4-75dd-9e5f-0cba42e39383', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '', NULL, '01a2e21f-84cc-75ea-9cb7-ea16e332448c', '2027-01-04 19:14:06.154135+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d7-775c-b0ef-dab41f3aa656', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '01a2e21f-85d9-718a-b697-ea70207cf678', '01a2e21f-85cb-7737-af5f-ec39231726f3', '', NULL, '01a2e21f-85f2-74f4-9a54-5c09604d6a50', '2027-01-04 19:14:06.448391+00');
INSERT INTO gateway.erased_users VALUES
	('01a2e21f-8532-7021-84ec-0e9052f66592'),
	('01a2e21f-8664-75c2-9da9-61b5df872390'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749');
INSERT INTO gateway.generations VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '01a2e21f-812b-7392-9ef3-9ef0282fb1fc', '01a2e21f-812b-7392-9ef3-9ef126b84def', 'done', NULL, '', false, '2027-01-04 19:14:20.227129+00', NULL, NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '01a2e21f-816d-77e3-9fcb-9e956f2f3023', '01a2e21f-816d-77e3-9fcb-9e963696a3e5', 'done', NULL, '', false, '2027-01-04 19:14:20.293637+00', '\xd03392af200d22f860aea89dbfe7bb0c2f48b1f3ef067ffe84290d60b24936e5', NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-840a-77a6-8643-d8d58dedb320', '01a2e21f-840a-77a6-8643-d8d58dedb320', '01a2e21f-848e-70c3-874a-c52648d39c6d', '01a2e21f-848e-70c3-874a-c5273c59341a', 'failed', 'Did the supply boat come?', '', false, '2027-01-04 19:14:21.094466+00', NULL, '{"code": "model_unavailable", "title": "Service Unavailable", "detail": "The model''s server failed (HTTP 500).", "status": 503}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b2-73f8-885c-a53b722e7e30', '01a2e21f-84b2-73f8-885c-a53b722e7e30', '01a2e21f-84bf-7241-85a5-65982def163b', '01a2e21f-84bf-7241-85a5-6599c0245589', 'done', NULL, '', false, '2027-01-04 19:14:21.143332+00', NULL, NULL),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860d-7343-b512-703bb81eccad', '01a2e21f-860d-7343-b512-703bb81eccad', '01a2e21f-88d4-7599-9ca2-66a7607feffa', '01a2e21f-88d4-7599-9ca2-66a8178b5f3e', 'failed', '들리니?', '', false, '2027-01-04 19:14:22.187979+00', NULL, '{"code": "model_unavailable", "title": "Service Unavailable", "detail": "The model''s server failed (HTTP 500).", "status": 503}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8714-72d3-bcab-d625234b8171', '01a2e21f-8714-72d3-bcab-d625234b8171', '01a2e21f-9456-7117-8f49-ae14e07b4619', '01a2e21f-9456-7117-8f49-ae157b7aef6b', 'failed', '들리니?', '', false, '2027-01-04 19:14:25.13416+00', NULL, '{"code": "model_unavailable", "title": "Service Unavailable", "detail": "The model''s server failed (HTTP 500).", "status": 503}');
INSERT INTO gateway.idempotency_keys VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '\xd03392af200d22f860aea89dbfe7bb0c2f48b1f3ef067ffe84290d60b24936e5', '\x72652e688fac978911e3be0455756d8c021bbcd98d3131e41c8db4066483c4c4', '{01a2e21f-7e23-77b8-926c-62b6eb836fed,01a2e21f-816d-77e3-9fcb-9e956f2f3023,01a2e21f-816d-77e3-9fcb-9e963696a3e5}', '2027-01-04 19:14:05.293637+00');
INSERT INTO gateway.known_prices VALUES
	('regenerate', 1),
	('reset', 0),
	('rewind', 0),
	('chat_message', 2),
	('summary_pro', 3),
	('image_generation', 20);
INSERT INTO gateway.logins VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 'haeun', '$argon2id$v=19$m=65536,t=3,p=1$hAz3fxLBMZdw5GfTXkTA1w$ebe5lHeWAZimxhqv4JxDo7mxD5tTjEneOXEIPlE7PIo');
INSERT INTO gateway.lorebooks VALUES
	('01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e09-70ea-b3f6-30a94a330f36', 2, '{"entries":[{"keys":["다락방"],"content":"다락방에는 백 년 된 항해 일지가 있다."},{"keys":["ferry"],"content":"The last ferry leaves at nine."}]}');
INSERT INTO gateway.messages VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e32-747d-8b29-769bb440bd44', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.466591+00', 1, 1, 0, false, true, 'assistant', '어서 와, 여행자.', '{}', '[{"text": "비 맞았네. 들어와.", "origin": {}}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e40-745b-a856-a86145b826da', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.480995+00', 2, 2, 0, false, false, 'user', '우리 고양이 이름은 보리야. FACT cat=보리 #1', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e41-71dc-b1ac-e1a51f8be649', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.5138+00', 3, 3, 0, false, false, 'assistant', '보리라니, 구수한 이름이네.', '{"given": {"recent": [], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e92-7308-902e-5514f0a2e0dd', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.562166+00', 4, 4, 0, false, false, 'user', '나는 사진을 찍어. PROFILE job=사진가 SPEECH tone=반말', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e93-73d0-bcb9-ea476f6cb79d', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.621546+00', 5, 5, 0, false, false, 'assistant', '그래서 창밖만 봤구나.', '{"given": {"recent": [[1, 3]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7ee7-71e6-9d4e-976214b57f72', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.681319+00', 7, 7, 0, false, false, 'assistant', '못 들은 걸로 할게.', '{"given": {"recent": [[1, 5]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f1a-74fb-875d-20d8ba5c9aa8', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.698273+00', 8, 8, 0, false, false, 'user', '토요일에 등대 보러 가자. PROMISE lighthouse=토요일 FEEL +3', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f1b-71f9-a3bb-ee0a6672da3d', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.733473+00', 9, 9, 0, false, false, 'assistant', '좋아, 도시락은 내가 쌀게.', '{"given": {"recent": [[1, 7]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f4e-700f-9c59-bda50dcb4ec7', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.771583+00', 11, 11, 0, false, false, 'assistant', '바닷가 사람이었구나.', '{"given": {"recent": [[1, 9]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f75-738e-8443-a91cfb6625df', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.789909+00', 12, 12, 0, false, false, 'user', '무주에서 스키 타다가 손목이 부러졌어. FACT wrist=골절 #2', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f76-76bf-8435-b26fda852e35', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.833479+00', 13, 14, 0, false, false, 'assistant', '많이 아팠겠다.', '{"given": {"recent": [[1, 11]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7fbb-7357-b201-f4ead715375e', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.859114+00', 14, 15, 0, false, false, 'user', '요즘은 커피만 마셔. FACT drink=커피 TURNING 첫고백 FEEL +2', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f4e-700f-9c59-bda3e8993a80', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.75017+00', 10, 17, 0, false, false, 'user', '고향은 통영이야. FACT home=통영', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811d-7404-9f3b-104081748ccd', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:04.466591+00', 1, 1, 0, false, true, 'assistant', '어서 와, 여행자.', '{}', '[{"text": "비 맞았네. 들어와.", "origin": {}}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811d-7404-9f3b-10411747383d', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:04.480995+00', 2, 2, 0, false, false, 'user', '우리 고양이 이름은 보리야. FACT cat=보리 #1', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811d-7404-9f3b-1042b85ce6a5', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:04.5138+00', 3, 3, 0, false, false, 'assistant', '보리라니, 구수한 이름이네.', '{"given": {"recent": [], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811d-7404-9f3b-1043f9568650', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:04.562166+00', 4, 4, 0, false, false, 'user', '나는 사진을 찍어. PROFILE job=사진가 SPEECH tone=반말', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811d-7404-9f3b-1044c34a2404', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:04.621546+00', 5, 5, 0, false, false, 'assistant', '그래서 창밖만 봤구나.', '{"given": {"recent": [[1, 3]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7fbb-7357-b201-f4ecb8acf052', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:04.902872+00', 15, 21, 1, false, false, 'assistant', '밤에는 보리차로 하자.', '{"given": {"recent": [[1, 13], [14, 16]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[{"text": "원두를 사 둘게.", "origin": {"given": {"recent": [[1, 13]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}}, {"text": "나도 한 잔 줘.", "origin": {"given": {"recent": [[1, 13], [14, 16]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-815f-7491-ad87-1ab4e1686ffd', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:05.282059+00', 18, 22, 0, false, false, 'user', '복숭아 알레르기가 있어. FACT allergy=복숭아', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-815f-7491-ad87-1ab5702177ae', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:05.282074+00', 19, 23, 0, false, false, 'user', '왼손잡이야. FACT hand=왼손', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-815f-7491-ad87-1ab6a7ee544f', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:05.28208+00', 20, 24, 0, false, false, 'user', '눈이 온다.', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-829d-71dd-a0c5-b5518ce082d4', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-829e-733c-8eb3-778b64d811fe', '2023-11-14 22:13:20+00', 1, 1, 0, false, false, 'user', '자전거 체인이 빠졌어.', '{"file": {"row": {"extra": {"risu": {"chatId": "m0"}}}}}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-829d-71dd-a0c5-b552dd96906f', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-829e-733c-8eb3-778b64d811fe', '2023-11-14 22:14:20+00', 2, 2, 0, false, false, 'assistant', '내가 끼워 줄게.', '{"file": {"row": {"extra": {"risu": {"chatId": "m1"}}}}}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-829d-71dd-a0c5-b553957c5bc7', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-829e-733c-8eb3-778b64d811fe', '2023-11-14 22:15:20+00', 3, 3, 0, false, false, 'user', '답례로 호떡 살게.', '{"file": {"row": {"extra": {"risu": {"chatId": "m2"}}}}}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-829d-71dd-a0c5-b554d47ec4e5', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-829e-733c-8eb3-778b64d811fe', '2023-11-14 22:16:20+00', 4, 4, 0, false, false, 'assistant', '꿀 많은 걸로.', '{"file": {"row": {"extra": {"risu": {"chatId": "m3"}}}}}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-829d-71dd-a0c5-b5553ddf6a9d', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-829e-733c-8eb3-778b64d811fe', '2023-11-14 22:17:20+00', 5, 5, 0, false, false, 'user', '내일 또 올게.', '{"file": {"row": {"extra": {"risu": {"chatId": "m4"}}}}}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-829d-71dd-a0c5-b5569e83d2d0', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-829e-733c-8eb3-778b64d811fe', '2023-11-14 22:18:20+00', 6, 6, 0, false, false, 'assistant', '기다릴게.', '{"file": {"row": {"extra": {"risu": {"chatId": "m5"}}}}}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811d-7404-9f3b-1045833f227a', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:04.681319+00', 7, 7, 0, false, false, 'assistant', '못 들은 걸로 할게.', '{"given": {"recent": [[1, 5]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811d-7404-9f3b-104622ed34cc', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:04.698273+00', 8, 8, 0, false, false, 'user', '토요일에 등대 보러 가자. PROMISE lighthouse=토요일 FEEL +3', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811d-7404-9f3b-10473680aa1c', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:04.733473+00', 9, 9, 0, false, false, 'assistant', '좋아, 도시락은 내가 쌀게.', '{"given": {"recent": [[1, 7]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-812a-72bf-9fdc-42eb28e9010a', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:05.227005+00', 16, 20, 0, false, false, 'user', '등대 말고 갯벌에 가자. CANCELLED lighthouse', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-812b-7392-9ef3-9ef126b84def', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-811b-77fa-9f65-9646e1898dc6', '2027-01-04 19:14:05.257748+00', 17, NULL, 0, false, false, 'assistant', '장화를 챙겨야겠네.', '{"given": {"recent": [[1, 6], [7, 10]], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-816d-77e3-9fcb-9e947e4cf0b1', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:05.293488+00', 21, 25, 0, false, false, 'user', '오늘은 이만 갈게.', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-816d-77e3-9fcb-9e963696a3e5', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e23-77b8-926c-62b6eb836fed', '2027-01-04 19:14:05.32439+00', 22, NULL, 0, false, false, 'assistant', '조심히 가.', '{"given": {"recent": [[1, 6], [7, 10], [11, 13], [14, 16], [17, 18], [21, 25]], "memories": [], "messages": [], "selection": "dcd8f0ea-354c-2abe-02e9-bd0004b9ca58"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8302-707e-93c1-0fec044feebc', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-82fe-716c-be4a-145e4e96294d', '2027-01-04 19:14:05.698278+00', 1, 1, 0, false, true, 'assistant', 'Mind the third stair, Owen.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8307-75ed-af6f-9aa7f2f67010', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-82fe-716c-be4a-145e4e96294d', '2027-01-04 19:14:05.705338+00', 2, 2, 0, false, false, 'user', 'The storm took the roof off the boathouse. FACT roof=gone', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8307-75ed-af6f-9aa831a5447f', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-82fe-716c-be4a-145e4e96294d', '2027-01-04 19:14:05.705347+00', 3, 3, 0, false, false, 'user', 'Rain.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8307-75ed-af6f-9aa91d7c6d0e', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-82fe-716c-be4a-145e4e96294d', '2027-01-04 19:14:05.705353+00', 4, 4, 0, false, false, 'user', 'Wind.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8307-75ed-af6f-9aaad8d7e136', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-82fe-716c-be4a-145e4e96294d', '2027-01-04 19:14:05.705359+00', 5, 5, 0, false, false, 'user', 'Hail.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8307-75ed-af6f-9aabc2a9c233', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-82fe-716c-be4a-145e4e96294d', '2027-01-04 19:14:05.705364+00', 6, 6, 0, false, false, 'user', 'Calm.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8307-75ed-af6f-9aac03aa7c21', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-82fe-716c-be4a-145e4e96294d', '2027-01-04 19:14:05.705369+00', 7, 7, 0, false, false, 'user', 'Dawn.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8378-707f-a09c-7b98d103ff3a', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.816448+00', 1, 1, 0, false, true, 'assistant', 'Mind the third stair, Owen.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-36126dcfd174', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827237+00', 2, 2, 0, false, false, 'user', 'My sister Imogen keeps bees in Orkney. FACT sister=Imogen #3', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3613f466c677', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827253+00', 3, 3, 0, false, false, 'user', 'Day 2.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-36141044163b', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.82726+00', 4, 4, 0, false, false, 'user', 'Day 3.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-36153fe0179c', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827265+00', 5, 5, 0, false, false, 'user', 'Day 4.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-361602f9c53a', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827271+00', 6, 6, 0, false, false, 'user', 'Day 5.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-361734fb7fa2', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827284+00', 7, 7, 0, false, false, 'user', 'Day 6.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3618b28cb3d8', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827289+00', 8, 8, 0, false, false, 'user', 'Day 7.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-36194e82a570', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827295+00', 9, 9, 0, false, false, 'user', 'Day 8.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-361a1acdd37d', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827301+00', 10, 10, 0, false, false, 'user', 'Day 9.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-361b8d8c4591', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827306+00', 11, 11, 0, false, false, 'user', 'Day 10.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-361c545c2fee', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827311+00', 12, 12, 0, false, false, 'user', 'Day 11.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-361d74cff63d', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827319+00', 13, 13, 0, false, false, 'user', 'Day 12.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-361e5ea21db0', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827325+00', 14, 14, 0, false, false, 'user', 'Day 13.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-361fb691a2ca', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827364+00', 15, 15, 0, false, false, 'user', 'Day 14.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-36205da35079', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827371+00', 16, 16, 0, false, false, 'user', 'Day 15.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3621c2ac0fa4', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827376+00', 17, 17, 0, false, false, 'user', 'Day 16.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-362205ab2933', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827381+00', 18, 18, 0, false, false, 'user', 'Day 17.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-36237358d786', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827387+00', 19, 19, 0, false, false, 'user', 'Day 18.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3624a6a2a5e1', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827393+00', 20, 20, 0, false, false, 'user', 'Day 19.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3625fbda528a', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827398+00', 21, 21, 0, false, false, 'user', 'Day 20.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-36263029bcaf', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827415+00', 22, 22, 0, false, false, 'user', 'Day 21.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-362773d9de76', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827437+00', 23, 23, 0, false, false, 'user', 'Day 22.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-36287364c6fb', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827443+00', 24, 24, 0, false, false, 'user', 'Day 23.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3629a9796936', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827448+00', 25, 25, 0, false, false, 'user', 'Day 24.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-362a4de15cf9', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827454+00', 26, 26, 0, false, false, 'user', 'Day 25.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-362b146cfdc1', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827459+00', 27, 27, 0, false, false, 'user', 'Day 26.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-362caa3fa686', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827465+00', 28, 28, 0, false, false, 'user', 'Day 27.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-362d3ceffb84', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.82747+00', 29, 29, 0, false, false, 'user', 'Day 28.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-362e1de85dca', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827475+00', 30, 30, 0, false, false, 'user', 'Day 29.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-362f4700ed88', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827481+00', 31, 31, 0, false, false, 'user', 'Day 30.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3630f4f52fa5', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827501+00', 32, 32, 0, false, false, 'user', 'Day 31.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3631004203cc', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827507+00', 33, 33, 0, false, false, 'user', 'Day 32.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3632acdda04a', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827513+00', 34, 34, 0, false, false, 'user', 'Day 33.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-363381f4b870', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827518+00', 35, 35, 0, false, false, 'user', 'Day 34.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3634d7ffa4c0', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827524+00', 36, 36, 0, false, false, 'user', 'Day 35.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3635fff2be1a', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827529+00', 37, 37, 0, false, false, 'user', 'Day 36.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3636666d0b5e', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827535+00', 38, 38, 0, false, false, 'user', 'Day 37.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-363716faa003', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827544+00', 39, 39, 0, false, false, 'user', 'Day 38.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3638da309b6a', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827549+00', 40, 40, 0, false, false, 'user', 'Day 39.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-3639bbd29dcd', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827555+00', 41, 41, 0, false, false, 'user', 'Day 40.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-363aeb44670f', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827561+00', 42, 42, 0, false, false, 'user', 'Day 41.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-363bb9602d99', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827566+00', 43, 43, 0, false, false, 'user', 'Day 42.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-363c804a7305', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827572+00', 44, 44, 0, false, false, 'user', 'Day 43.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-363d28d3b915', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827577+00', 45, 45, 0, false, false, 'user', 'Day 44.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-363e631837e7', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827585+00', 46, 46, 0, false, false, 'user', 'Day 45.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8380-713c-9703-363f1cd8543c', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.82759+00', 47, 47, 0, false, false, 'user', 'Day 46.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8381-72d5-a360-a6b1db3a17ff', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827596+00', 48, 48, 0, false, false, 'user', 'Day 47.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8381-72d5-a360-a6b23e6c2a1d', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827601+00', 49, 49, 0, false, false, 'user', 'Day 48.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8381-72d5-a360-a6b32ae5c701', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827607+00', 50, 50, 0, false, false, 'user', 'Day 49.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8381-72d5-a360-a6b4fe40ec79', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827612+00', 51, 51, 0, false, false, 'user', 'Day 50.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8381-72d5-a360-a6b5963e6676', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-8370-77d8-aa7d-aebe33a1ab02', '2027-01-04 19:14:05.827618+00', 52, 52, 0, false, false, 'user', 'Day 51.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-840d-769f-956f-afc579baa813', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-840a-77a6-8643-d8d58dedb320', '2027-01-04 19:14:05.965856+00', 53, 55, 0, false, true, 'assistant', 'Mind the third stair, Owen.', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8415-7316-902e-dca15ca558a9', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-840a-77a6-8643-d8d58dedb320', '2027-01-04 19:14:05.973375+00', 54, 56, 0, false, false, 'user', 'Is the lamp lit?', '{}', '[]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8415-7316-902e-dca3efde2a8c', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-840a-77a6-8643-d8d58dedb320', '2027-01-04 19:14:06.003472+00', 55, 57, 0, false, false, 'assistant', 'Since dusk.', '{"given": {"recent": [[52, 53]], "memories": [], "messages": [1, 2], "selection": "d31d006c-da90-055e-cdaf-f3de5efa73bb"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b7-742d-9b5c-aa4fb7955270', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', '01a2e21f-84b2-73f8-885c-a53b722e7e30', '2027-01-04 19:14:06.135739+00', 1, 1, 0, false, true, 'assistant', 'Mind the third stair, 여행자.', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84bf-7241-85a5-6597e808c33e', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', '01a2e21f-84b2-73f8-885c-a53b722e7e30', '2027-01-04 19:14:06.143182+00', 2, 2, 0, false, false, 'user', 'May I photograph the lamp?', '{}', '[]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84bf-7241-85a5-6599c0245589', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', '01a2e21f-84b2-73f8-885c-a53b722e7e30', '2027-01-04 19:14:06.154281+00', 3, NULL, 0, false, false, 'assistant', 'From the gallery, yes.', '{"given": {"recent": [], "memories": [], "messages": [], "selection": "e3b0c442-98fc-1c14-9afb-f4c8996fb924"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-883f-76b7-92cd-17788bfbc50a', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:07.039334+00', 8, 9, 0, false, false, 'user', '늦어서 미안.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-883f-76b7-92cd-177a04321cbb', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:07.059697+00', 9, 10, 0, false, false, 'assistant', '괜찮아.', '{"given": {"recent": [[1, 8]], "memories": [], "messages": [], "selection": "5d242494-141c-78be-6ff4-3034b02f2fec"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88a1-766d-b957-fd24f6c3003d', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:07.138644+00', 10, 11, 0, false, false, 'user', '첼로를 배우기 시작했어. FACT hobby=첼로', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88a1-766d-b957-fd264a288ef1', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:07.138667+00', 12, 13, 0, false, false, 'user', '도.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88a1-766d-b957-fd27f6622330', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:07.138673+00', 13, 14, 0, false, false, 'user', '레.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88a1-766d-b957-fd28254435ef', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:07.138679+00', 14, 15, 0, false, false, 'user', '미.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88af-74e5-862f-c416531e9983', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:07.151276+00', 15, 17, 0, false, false, 'user', '연습하고 왔어.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88af-74e5-862f-c418435ec62b', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:07.175639+00', 16, NULL, 0, false, false, 'assistant', '들려줘.', '{"given": {"recent": [[1, 8], [9, 16]], "memories": [], "messages": [], "selection": "5d242494-141c-78be-6ff4-3034b02f2fec"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85f0-74f3-86c5-22616ea6e07a', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '01a2e21f-85d7-775c-b0ef-dab41f3aa656', '2027-01-04 19:14:06.449765+00', 1, 1, 0, false, false, 'user', '배를 샀어. FACT boat=queued', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85f0-74f3-86c5-226269a8cc8b', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '01a2e21f-85d7-775c-b0ef-dab41f3aa656', '2027-01-04 19:14:06.449779+00', 2, 2, 0, false, false, 'user', '하나.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85f0-74f3-86c5-226325ab1f3b', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '01a2e21f-85d7-775c-b0ef-dab41f3aa656', '2027-01-04 19:14:06.449784+00', 3, 3, 0, false, false, 'user', '둘.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85f0-74f3-86c5-226418f3d811', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '01a2e21f-85d7-775c-b0ef-dab41f3aa656', '2027-01-04 19:14:06.449788+00', 4, 4, 0, false, false, 'user', '셋.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85f0-74f3-86c5-22652b2d78e1', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '01a2e21f-85d7-775c-b0ef-dab41f3aa656', '2027-01-04 19:14:06.449793+00', 5, 5, 0, false, false, 'user', '넷.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85f0-74f3-86c5-2266fb9f68bc', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '01a2e21f-85d7-775c-b0ef-dab41f3aa656', '2027-01-04 19:14:06.449798+00', 6, 6, 0, false, false, 'user', '다섯.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8610-713e-8fea-f095c200d28c', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:06.4801+00', 1, 1, 0, false, true, 'assistant', 'Mind the third stair, 미나.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8615-7458-b36a-951b4445fb8f', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:06.487087+00', 3, 3, 0, false, false, 'user', '귤을 좋아해. FACT fruit=귤', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8615-7458-b36a-951cc038bc55', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:06.487092+00', 4, 4, 0, false, false, 'user', '봄.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8616-7241-8588-203ca6b9724c', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:06.487097+00', 5, 5, 0, false, false, 'user', '여름.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8616-7241-8588-203d2b99d8f4', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:06.487102+00', 6, 6, 0, false, false, 'user', '가을.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8616-7241-8588-203e43a7c069', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-860d-7343-b512-703bb81eccad', '2027-01-04 19:14:06.487106+00', 7, 7, 0, false, false, 'user', '겨울.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86f6-72b5-9248-6f065e060587', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '01a2e21f-86e9-75db-b613-05e50efbc020', '2027-01-04 19:14:06.711612+00', 1, 1, 0, false, false, 'user', '배를 샀어. FACT boat=unsent', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86f6-72b5-9248-6f070d2fa04b', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '01a2e21f-86e9-75db-b613-05e50efbc020', '2027-01-04 19:14:06.711626+00', 2, 2, 0, false, false, 'user', '하나.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86f6-72b5-9248-6f085e33da52', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '01a2e21f-86e9-75db-b613-05e50efbc020', '2027-01-04 19:14:06.711631+00', 3, 3, 0, false, false, 'user', '둘.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86f6-72b5-9248-6f094ef38ad9', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '01a2e21f-86e9-75db-b613-05e50efbc020', '2027-01-04 19:14:06.711636+00', 4, 4, 0, false, false, 'user', '셋.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86f6-72b5-9248-6f0afe337f8a', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '01a2e21f-86e9-75db-b613-05e50efbc020', '2027-01-04 19:14:06.711641+00', 5, 5, 0, false, false, 'user', '넷.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86f6-72b5-9248-6f0bc7f0f99c', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '01a2e21f-86e9-75db-b613-05e50efbc020', '2027-01-04 19:14:06.711646+00', 6, 6, 0, false, false, 'user', '다섯.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8717-758d-b71b-4f4b76f616d6', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:06.743435+00', 1, 1, 0, false, true, 'assistant', 'Mind the third stair, 미나.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-871c-752f-814e-ebf2b5d6ff96', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:06.749571+00', 3, 3, 0, false, false, 'user', '귤을 좋아해. FACT fruit=귤', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-871c-752f-814e-ebf301ffc07c', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:06.749577+00', 4, 4, 0, false, false, 'user', '봄.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-871c-752f-814e-ebf4c288c33e', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:06.749582+00', 5, 5, 0, false, false, 'user', '여름.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-871c-752f-814e-ebf56d8b01a3', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:06.749586+00', 6, 6, 0, false, false, 'user', '가을.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-871c-752f-814e-ebf6d7abfdae', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:06.749591+00', 7, 7, 0, false, false, 'user', '겨울.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8907-722f-97e0-fd59761ed245', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-8903-764e-9d95-e75873d42f03', '2027-01-04 19:14:06.4801+00', 1, 1, 0, false, true, 'assistant', 'Mind the third stair, 미나.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8907-722f-97e0-fd5a20bdf855', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-8903-764e-9d95-e75873d42f03', '2027-01-04 19:14:06.487087+00', 3, 3, 0, false, false, 'user', '귤을 좋아해. FACT fruit=귤', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8907-722f-97e0-fd5bc07da2f0', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-8903-764e-9d95-e75873d42f03', '2027-01-04 19:14:06.487092+00', 4, 4, 0, false, false, 'user', '봄.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9428-767c-8b85-b4fc6ea3bd96', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:10.09039+00', 8, 9, 0, false, false, 'user', '첼로를 배우기 시작했어. FACT hobby=첼로', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9428-767c-8b85-b4fee756ca22', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:10.090431+00', 10, 11, 0, false, false, 'user', '도.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9428-767c-8b85-b4ffe1c23379', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:10.090438+00', 11, 12, 0, false, false, 'user', '레.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9428-767c-8b85-b5007f1758dd', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:10.090443+00', 12, 13, 0, false, false, 'user', '미.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9434-74c9-9047-cbda287a3ef0', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:10.100669+00', 13, 15, 0, false, false, 'user', '연습하고 왔어.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9434-74c9-9047-cbdce85f61e2', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8714-72d3-bcab-d625234b8171', '2027-01-04 19:14:10.123539+00', 14, NULL, 0, false, false, 'assistant', '들려줘.', '{"given": {"recent": [[1, 8], [9, 14]], "memories": [], "messages": [], "selection": "01b900c8-d674-b5d6-00f8-c61a6fc0475f"}, "model": "openai:fake", "recall_skipped": false}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9483-743e-a23f-961406bf4092', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-9480-766c-b31c-7a65b053e1c0', '2027-01-04 19:14:06.743435+00', 1, 1, 0, false, true, 'assistant', 'Mind the third stair, 미나.', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9483-743e-a23f-9615504545ea', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-9480-766c-b31c-7a65b053e1c0', '2027-01-04 19:14:06.749571+00', 3, 3, 0, false, false, 'user', '귤을 좋아해. FACT fruit=귤', '{}', '[]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9483-743e-a23f-9616d36a9d5f', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-9480-766c-b31c-7a65b053e1c0', '2027-01-04 19:14:06.749577+00', 4, 4, 0, false, false, 'user', '봄.', '{}', '[]');
INSERT INTO gateway.migrations VALUES
	('0001_runtime.sql', '2027-01-04 19:13:55.359339+00'),
	('0001_gateway.sql', '2027-01-04 19:13:55.359339+00');
INSERT INTO gateway.model_calls VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.513646+00', 510, 4, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.621423+00', 524, 4, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.68119+00', 535, 3, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.733328+00', 549, 4, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.77147+00', 557, 3, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.833356+00', 570, 3, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.902769+00', 584, 3, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.957309+00', 584, 4, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.993666+00', 584, 3, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:05.257624+00', 555, 3, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:05.324235+00', 659, 2, 'openai:fake'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '2027-01-04 19:14:06.003317+00', 624, 3, 'openai:fake'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '2027-01-04 19:14:06.052958+00', 635, 2, 'openai:fake'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:06.154135+00', 536, 6, 'openai:fake'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '2027-01-04 19:14:07.059542+00', 570, 2, 'openai:fake'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '2027-01-04 19:14:07.17549+00', 587, 2, 'openai:fake'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '2027-01-04 19:14:10.123377+00', 584, 2, 'openai:fake');
INSERT INTO gateway.outbox VALUES
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-944e-771d-ac95-27e652f81e50', 'message-posted', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-8715-7648-b767-ae941824a04e","messages":[{"number":15,"position":13,"role":"user","text":"연습하고 왔어.","at":"2027-01-04T19:14:10.100669Z"}]}', '{"traceparent": "00-2fedee9c14dfc113ebaddd2c76281015-aa777c521944d72c-02"}', '01a2e21f-8715-7648-b767-ae941824a04e', '{[15,16)}', '2027-01-04 19:14:10.123377+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-944f-77f5-80d2-fe7798db533e', 'gem-spend', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","hold_id":"01a2e21f-9434-74c9-9047-cbdb3819bb06","quantity":null}', '{"traceparent": "00-2fedee9c14dfc113ebaddd2c76281015-aa777c521944d72c-02"}', NULL, '{}', '2027-01-04 19:14:10.123377+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9465-744e-9a42-f98bf2973e83', 'gem-release', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","hold_id":"01a2e21f-9456-7117-8f49-ae14e07b4619"}', '{"traceparent": "00-0e10dee3865f53bb0caeebef39b7bbc5-662460d64ae393fc-02"}', NULL, '{}', '2027-01-04 19:14:10.149241+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-942e-70a6-bad8-62a0268e7c5b', 'message-posted', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-8715-7648-b767-ae941824a04e","messages":[{"number":9,"position":8,"role":"user","text":"첼로를 배우기 시작했어. FACT hobby=첼로","at":"2027-01-04T19:14:10.090390Z"},{"number":11,"position":10,"role":"user","text":"도.","at":"2027-01-04T19:14:10.090431Z"},{"number":12,"position":11,"role":"user","text":"레.","at":"2027-01-04T19:14:10.090438Z"},{"number":13,"position":12,"role":"user","text":"미.","at":"2027-01-04T19:14:10.090443Z"}]}', '{"traceparent": "00-d794d729fd2ff29deacc267e31844da9-d920c196727dd5c0-02"}', '01a2e21f-8715-7648-b767-ae941824a04e', '{[9,10),[11,14)}', '2027-01-04 19:14:10.088667+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-946e-7478-9e39-4ef317ee28b7', 'summarize', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-8715-7648-b767-ae941824a04e","timeline":{"id":"01a2e21f-8715-7648-b767-ae9504cf3efc","live":[[1,2],[3,8],[9,17]],"version":5},"window":16,"first_window":8,"after":null,"messages":[{"number":1,"position":1,"role":"assistant","text":"Mind the third stair, 미나.","at":"2027-01-04T19:14:06.743435Z"},{"number":3,"position":3,"role":"user","text":"귤을 좋아해. FACT fruit=귤","at":"2027-01-04T19:14:06.749571Z"},{"number":4,"position":4,"role":"user","text":"봄.","at":"2027-01-04T19:14:06.749577Z"},{"number":5,"position":5,"role":"user","text":"여름.","at":"2027-01-04T19:14:06.749582Z"},{"number":6,"position":6,"role":"user","text":"가을.","at":"2027-01-04T19:14:06.749586Z"}],"style":{"user_name":"미나","character_name":"Tamsin","time_zone":"UTC","characters_per_turn":35,"guideline":"","model":null,"price_reason":null},"bulk":false,"asked_at":"2027-01-04T19:14:10.158690Z"}', '{"traceparent": "00-1921c003960e1fdf1ed2a7caa1dd8b5f-d368bba9e277eb9f-02"}', '01a2e21f-8715-7648-b767-ae941824a04e', '{[1,2),[3,7),[16,17)}', '2027-01-04 19:14:10.1549+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9470-777d-9708-721063430543', 'messages-purged', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-8715-7648-b767-ae941824a04e","numbers":[[2,3],[8,9]]}', '{"traceparent": "00-1921c003960e1fdf1ed2a7caa1dd8b5f-d368bba9e277eb9f-02"}', '01a2e21f-8715-7648-b767-ae941824a04e', '{}', '2027-01-04 19:14:10.1549+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9479-73b8-9870-372d7d01b909', 'summarize', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-8715-7648-b767-ae941824a04e","timeline":{"id":"01a2e21f-8715-7648-b767-ae9504cf3efc","live":[[1,2],[3,8],[9,10],[11,14],[15,18]],"version":6},"window":17,"first_window":14,"after":16,"messages":[{"number":7,"position":7,"role":"user","text":"겨울.","at":"2027-01-04T19:14:06.749591Z"},{"number":9,"position":8,"role":"user","text":"첼로를 배우기 시작했어. FACT hobby=첼로","at":"2027-01-04T19:14:10.090390Z"},{"number":11,"position":10,"role":"user","text":"도.","at":"2027-01-04T19:14:10.090431Z"},{"number":12,"position":11,"role":"user","text":"레.","at":"2027-01-04T19:14:10.090438Z"}],"style":{"user_name":"미나","character_name":"Tamsin","time_zone":"UTC","characters_per_turn":35,"guideline":"","model":null,"price_reason":null},"bulk":false,"asked_at":"2027-01-04T19:14:10.169424Z"}', '{"traceparent": "00-cd555f192853a7f87a958cc67559d5c3-7a7110aab0ddc29d-02"}', '01a2e21f-8715-7648-b767-ae941824a04e', '{[7,8),[9,10),[11,13),[17,18)}', '2027-01-04 19:14:10.166013+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-947b-7704-923a-3f0df3708bff', 'messages-purged', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-8715-7648-b767-ae941824a04e","numbers":[[10,11],[14,15]]}', '{"traceparent": "00-cd555f192853a7f87a958cc67559d5c3-7a7110aab0ddc29d-02"}', '01a2e21f-8715-7648-b767-ae941824a04e', '{}', '2027-01-04 19:14:10.166013+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9486-7442-8c2e-0e500224dcc7', 'timeline-forked', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-8715-7648-b767-ae941824a04e","timeline":{"id":"01a2e21f-9482-7406-91da-8094defae3d8","live":[[1,2],[3,5],[18,19]],"version":7}}', '{"traceparent": "00-2dca9eba86de639177daa70f8ee40ad3-4b811766b604d760-02"}', '01a2e21f-8715-7648-b767-ae941824a04e', '{}', '2027-01-04 19:14:10.176849+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9486-7442-8c2e-0e514dc1d42e', 'summarize', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-8715-7648-b767-ae941824a04e","timeline":{"id":"01a2e21f-9482-7406-91da-8094defae3d8","live":[[1,2],[3,5],[18,19]],"version":7},"window":18,"first_window":8,"after":null,"messages":[{"number":1,"position":1,"role":"assistant","text":"Mind the third stair, 미나.","at":"2027-01-04T19:14:06.743435Z"},{"number":3,"position":3,"role":"user","text":"귤을 좋아해. FACT fruit=귤","at":"2027-01-04T19:14:06.749571Z"},{"number":4,"position":4,"role":"user","text":"봄.","at":"2027-01-04T19:14:06.749577Z"}],"style":{"user_name":"미나","character_name":"Tamsin","time_zone":"UTC","characters_per_turn":35,"guideline":"","model":null,"price_reason":null},"bulk":false,"asked_at":"2027-01-04T19:14:10.182421Z"}', '{"traceparent": "00-2dca9eba86de639177daa70f8ee40ad3-4b811766b604d760-02"}', '01a2e21f-8715-7648-b767-ae941824a04e', '{[1,2),[3,5),[18,19)}', '2027-01-04 19:14:10.176849+00'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-949f-7314-9cef-bb9b0d9a242e', 'user-erased', '{"user_id":"01a2e21f-876a-77ed-8658-b52d2c9ae749"}', '{"traceparent": "00-0fdeb2523bcddd50f985614b5efa88cb-c1c87457fcd0ce53-02"}', NULL, '{}', '2027-01-04 19:14:10.198465+00');
INSERT INTO gateway.personas VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7dc6-70db-91d4-45e4c188de7f', '여행자', '섬에 막 도착한 사진가.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-7dd2-71de-99d4-30d028af1401', 'The surveyor', '');
INSERT INTO gateway.purges VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '{[6,7),[10,11),[13,14),[16,17)}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '{[58,59)}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', '{[2,3),[8,9),[12,13),[16,17)}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', '{[2,3),[8,9),[10,11),[14,15)}');
INSERT INTO gateway.retractions VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '{[10,11)}', '{[6,7)}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '{}', '{[56,58)}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '{}', '{[2,3),[11,12)}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-7e15-73b1-a3b5-26f8508ed165', '{}', '{[2,3),[9,10)}');
INSERT INTO gateway.revisions VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e2-76b7-8d60-fadc9e8141ad', 'detail:13', '{[1,6),[7,10),[11,12),[17,19)}', '{}', true, '{"id":"01a2e21f-80e2-76b7-8d60-fadc9e8141ad","batch":18,"key":"detail:13","kind":"detail","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"They talked: #1","importance":5,"turns":4}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e2-76b7-8d60-fadd0a12a37b', 'profile:job', '{[1,6),[7,10),[11,12),[17,19)}', '{}', true, '{"id":"01a2e21f-80e2-76b7-8d60-fadd0a12a37b","batch":18,"key":"profile:job","kind":"profile","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"job is 사진가"}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e3-704c-95f2-a717ff9a9965', 'speech:tone', '{[1,6),[7,10),[11,12),[17,19)}', '{}', true, '{"id":"01a2e21f-80e3-704c-95f2-a717ff9a9965","batch":18,"key":"speech:tone","kind":"speech","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"tone is 반말"}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e3-704c-95f2-a7187aabe510', 'fact:cat', '{[1,6),[7,10),[11,12),[17,19)}', '{}', true, '{"id":"01a2e21f-80e3-704c-95f2-a7187aabe510","batch":18,"key":"fact:cat","kind":"fact","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"cat is 보리","importance":5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e3-704c-95f2-a719514d8fa0', 'fact:home', '{[1,6),[7,10),[11,12),[17,19)}', '{}', true, '{"id":"01a2e21f-80e3-704c-95f2-a719514d8fa0","batch":18,"key":"fact:home","kind":"fact","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"home is 통영","importance":5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e3-704c-95f2-a71a7e29c75c', 'promise:lighthouse', '{[1,6),[7,10),[11,12),[17,19)}', '{}', true, '{"id":"01a2e21f-80e3-704c-95f2-a71a7e29c75c","batch":18,"key":"promise:lighthouse","kind":"promise","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"lighthouse is 토요일","status":"pending","due":"2027-01-09"}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8140-7200-845e-4bd956b561fc', 'detail:13', '{[1,6),[7,10),[19,20)}', '{}', true, '{"id":"01a2e21f-8140-7200-845e-4bd956b561fc","batch":19,"key":"detail:13","kind":"detail","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"They talked: #1","importance":5,"turns":3}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8140-7200-845e-4bda6fe062ad', 'profile:job', '{[1,6),[7,10),[19,20)}', '{}', true, '{"id":"01a2e21f-8140-7200-845e-4bda6fe062ad","batch":19,"key":"profile:job","kind":"profile","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"job is 사진가"}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8140-7200-845e-4bdbf8456fbf', 'speech:tone', '{[1,6),[7,10),[19,20)}', '{}', true, '{"id":"01a2e21f-8140-7200-845e-4bdbf8456fbf","batch":19,"key":"speech:tone","kind":"speech","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"tone is 반말"}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8141-73e4-9a82-0d2c3eb1198e', 'fact:cat', '{[1,6),[7,10),[19,20)}', '{}', true, '{"id":"01a2e21f-8141-73e4-9a82-0d2c3eb1198e","batch":19,"key":"fact:cat","kind":"fact","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"cat is 보리","importance":5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8141-73e4-9a82-0d2df9e7e6c3', 'promise:lighthouse', '{[1,6),[7,10),[19,20)}', '{}', true, '{"id":"01a2e21f-8141-73e4-9a82-0d2df9e7e6c3","batch":19,"key":"promise:lighthouse","kind":"promise","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"lighthouse is 토요일","status":"pending","due":"2027-01-09"}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-3027380a1350', 'detail:26', '{[12,13),[14,16),[21,25),[26,27)}', '{}', true, '{"id":"01a2e21f-81ad-72a0-a10a-3027380a1350","batch":26,"key":"detail:26","kind":"detail","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"They talked: #2","importance":5,"turns":5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-3028ddc66ff5', 'fact:wrist', '{[12,13),[14,16),[21,25),[26,27)}', '{}', true, '{"id":"01a2e21f-81ad-72a0-a10a-3028ddc66ff5","batch":26,"key":"fact:wrist","kind":"fact","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"wrist is 골절","importance":5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-302933767eb4', 'fact:drink', '{[12,13),[14,16),[21,25),[26,27)}', '{}', true, '{"id":"01a2e21f-81ad-72a0-a10a-302933767eb4","batch":26,"key":"fact:drink","kind":"fact","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"drink is 커피","importance":5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-302a2922900e', 'fact:allergy', '{[12,13),[14,16),[21,25),[26,27)}', '{}', true, '{"id":"01a2e21f-81ad-72a0-a10a-302a2922900e","batch":26,"key":"fact:allergy","kind":"fact","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"allergy is 복숭아","importance":5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-302bc5751f4a', 'fact:hand', '{[12,13),[14,16),[21,25),[26,27)}', '{}', true, '{"id":"01a2e21f-81ad-72a0-a10a-302bc5751f4a","batch":26,"key":"fact:hand","kind":"fact","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"hand is 왼손","importance":5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-302c976919ce', 'turning_point:26_첫고백', '{[12,13),[14,16),[21,25),[26,27)}', '{}', true, '{"id":"01a2e21f-81ad-72a0-a10a-302c976919ce","batch":26,"key":"turning_point:26_첫고백","kind":"turning_point","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"첫고백","importance":9}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 27, '01a2e21f-81f2-7105-a3d6-95a86c0c9721', 'fact:cat', '{[27,28)}', '{[1,6),[7,10),[11,12),[17,19)}', false, '{"id":"01a2e21f-81f2-7105-a3d6-95a86c0c9721","batch":27,"key":"fact:cat","kind":"fact","position":22,"sources":[[27,28]],"by_hand":true,"pinned":true,"anchor":[[1,6],[7,10],[11,12],[17,19]]}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 29, '01a2e21f-820d-736d-b4b7-8516f16f9092', 'fact:drink', '{[29,30)}', '{[12,13),[14,16),[21,25),[26,27)}', true, '{"id":"01a2e21f-820d-736d-b4b7-8516f16f9092","batch":29,"key":"fact:drink","kind":"fact","position":22,"sources":[[29,30]],"text":"이제는 유자차만 마신다.","importance":8,"by_hand":true,"anchor":[[12,13],[14,16],[21,25],[26,27]],"mutes":[[12,13],[14,16],[21,25],[26,27]]}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 28, '01a2e21f-8225-7779-a548-80b0d2a91bef', 'detail:28', '{[25,26),[28,29)}', '{}', true, '{"id":"01a2e21f-8225-7779-a548-80b0d2a91bef","batch":28,"key":"detail:28","kind":"detail","position":21,"sources":[[25,26],[28,29]],"text":"They talked:","importance":5,"turns":1}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 30, '01a2e21f-8232-713d-9ff5-f552bc24418f', 'fact:hand', '{[30,31)}', '{[12,13),[14,16),[21,25),[26,27)}', false, '{"id":"01a2e21f-8232-713d-9ff5-f552bc24418f","batch":30,"key":"fact:hand","kind":"fact","position":22,"sources":[[30,31]],"retired":true,"by_hand":true,"anchor":[[12,13],[14,16],[21,25],[26,27]],"mutes":[[12,13],[14,16],[21,25],[26,27]]}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 31, '01a2e21f-8250-7741-a540-ce29fda69344', 'fact:2e9de9b2ab0b', '{[31,32)}', '{}', true, '{"id":"01a2e21f-8250-7741-a540-ce29fda69344","batch":31,"key":"fact:2e9de9b2ab0b","kind":"fact","position":22,"sources":[[31,32]],"text":"필름 카메라는 할아버지의 유품이다.","importance":8,"by_hand":true}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 32, '01a2e21f-8266-770c-b8ed-ff764f9a0c6e', 'promise:befaf85e4263', '{[32,33)}', '{}', true, '{"id":"01a2e21f-8266-770c-b8ed-ff764f9a0c6e","batch":32,"key":"promise:befaf85e4263","kind":"promise","position":22,"sources":[[32,33]],"text":"빌린 시집 돌려주기","importance":8,"status":"pending","due":"2031-03-01","by_hand":true}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 7, '01a2e21f-82c2-76aa-acf3-0d6119e35bd2', 'detail:hand-7', '{[1,3),[7,8)}', '{}', true, '{"id":"01a2e21f-82c2-76aa-acf3-0d6119e35bd2","batch":7,"key":"detail:hand-7","kind":"detail","position":2,"sources":[[1,3],[7,8]],"text":"서린이 자전거를 고쳐 주었다.","importance":8,"by_hand":true,"pinned":true}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 8, '01a2e21f-82c2-76aa-acf3-0d62013aa082', 'detail:hand-8', '{[3,5),[8,9)}', '{}', true, '{"id":"01a2e21f-82c2-76aa-acf3-0d62013aa082","batch":8,"key":"detail:hand-8","kind":"detail","position":4,"sources":[[3,5],[8,9]],"text":"호떡을 사기로 했다.","importance":8,"by_hand":true}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 8, '01a2e21f-833f-774c-bae3-4ce8f6236687', 'detail:8', '{[1,7),[8,9)}', '{}', true, '{"id":"01a2e21f-833f-774c-bae3-4ce8f6236687","batch":8,"key":"detail:8","kind":"detail","position":6,"sources":[[1,7],[8,9]],"text":"Tamsin: “Mind the third stair, Owen.” Owen: “The storm took the roof off the boathouse.” Owen: “FACT roof=gone” Owen: “Rain.” Owen: “Wind.” Owen: “Hail.” Owen: “Calm.”","importance":5,"turns":5}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 54, '01a2e21f-83cf-74d2-919f-15132d443c29', 'detail:54', '{[27,52),[54,55)}', '{}', true, '{"id":"01a2e21f-83cf-74d2-919f-15132d443c29","batch":54,"key":"detail:54","kind":"detail","position":51,"sources":[[27,52],[54,55]],"text":"They talked:","importance":5,"turns":25}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 54, '01a2e21f-83d7-7282-91ad-e6a4efbc9d7f', 'episode:54_0', '{[1,52),[53,55)}', '{}', true, '{"id":"01a2e21f-83d7-7282-91ad-e6a4efbc9d7f","batch":54,"key":"episode:54_0","kind":"episode","position":51,"sources":[[1,52],[53,55]],"text":"Retold: #3","importance":5,"turns":50}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 53, '01a2e21f-83ba-728d-bf24-94cea79fb1a0', 'detail:53', '{[1,27),[53,54)}', '{}', true, '{"id":"01a2e21f-83ba-728d-bf24-94cea79fb1a0","batch":53,"key":"detail:53","kind":"detail","position":26,"sources":[[1,27],[53,54]],"text":"They talked: #3","importance":5,"turns":25}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 53, '01a2e21f-83ba-728d-bf24-94cffd9c57d1', 'fact:sister', '{[1,27),[53,54)}', '{}', true, '{"id":"01a2e21f-83ba-728d-bf24-94cffd9c57d1","batch":53,"key":"fact:sister","kind":"fact","position":26,"sources":[[1,27],[53,54]],"text":"sister is Imogen","importance":5}');
INSERT INTO gateway.selections VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 'e3b0c442-98fc-1c14-9afb-f4c8996fb924', '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 'dcd8f0ea-354c-2abe-02e9-bd0004b9ca58', '{01a2e21f-80e2-76b7-8d60-fadc9e8141ad,01a2e21f-80e3-704c-95f2-a7187aabe510,01a2e21f-80e3-704c-95f2-a719514d8fa0,01a2e21f-80e2-76b7-8d60-fadd0a12a37b,01a2e21f-80e3-704c-95f2-a71a7e29c75c,01a2e21f-80e3-704c-95f2-a717ff9a9965}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 'd31d006c-da90-055e-cdaf-f3de5efa73bb', '{01a2e21f-83ba-728d-bf24-94cea79fb1a0,01a2e21f-83ba-728d-bf24-94cffd9c57d1,01a2e21f-83cf-74d2-919f-15132d443c29,01a2e21f-83d7-7282-91ad-e6a4efbc9d7f}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', 'e3b0c442-98fc-1c14-9afb-f4c8996fb924', '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', '5d242494-141c-78be-6ff4-3034b02f2fec', '{01a2e21f-862f-76b1-b808-090910975918,01a2e21f-862f-76b1-b808-090a68db8182,01a2e21f-862f-76b1-b808-090b94c18bf8}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', '01b900c8-d674-b5d6-00f8-c61a6fc0475f', '{01a2e21f-8737-71ed-a564-7b3a65fcf180,01a2e21f-8737-71ed-a564-7b3b0942e2e8,01a2e21f-8737-71ed-a564-7b3c4cdf56e1}');
INSERT INTO gateway.service_token VALUES
	('WxqpllSMbuaqRWlT_i4u1w4UmHX-z58XAXhS9qSu4KI');
INSERT INTO gateway.settings VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '00000000-0000-0000-0000-000000000000', '{"persona_id": "01a2e21f-7dc6-70db-91d4-45e4c188de7f", "growth_preset": "fast"}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e07-7255-9d89-3a2a4f0570f2', '{"guideline": "약속을 빠뜨리지 말 것.", "summary_model": "pro", "start_affinity_level": 2}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '00000000-0000-0000-0000-000000000000', '{"summary_interval": 25}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85cb-7737-af5f-ec39231726f3', '{"summary_model": "pro"}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86e3-7176-a52d-48231f25cfa6', '{"summary_model": "pro"}');
INSERT INTO gateway.starters_added VALUES
	('haewon.toml'),
	('marlowe.toml');
INSERT INTO gateway.stories VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 33, 23, 10),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 9, 7, 3),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 9, 8, 1),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 59, 58, 2),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', 3, 4, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 8, 7, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 8, 7, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 21, 17, 1),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 19, 15, 1);
INSERT INTO gateway.summary_models VALUES
	('pro', 'Pro', 'openai:pro', 'summary_pro');
INSERT INTO gateway.timelines VALUES
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1d1126a658', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '{[1,8)}', '{[6,7)}', '{}', 2),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811c-72d8-904e-950dce811714', '01a2e21f-7e26-717b-8eba-30f8416163d2', '{[1,6),[7,10),[19,21)}', '{[20,21)}', '{}', 15),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f95a84c0c1', '01a2e21f-7e26-717b-8eba-30f8416163d2', '{[1,6),[7,10),[11,13),[14,16),[17,19),[21,33)}', '{}', '{}', 21),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-2457923cc130', '01a2e21f-82a1-73ba-9708-245615047b73', '{[1,9)}', '{[1,7)}', '{}', 2),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735dc04a643c', '01a2e21f-860e-721e-9c0e-735cd4162d62', '{[1,2),[3,8),[9,12),[13,16),[17,20)}', '{[14,16),[17,18)}', '{}', 8),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8c6d1841c8', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '{[1,9)}', '{[7,8)}', '{}', 2),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8905-7400-a910-17e6b10262ed', '01a2e21f-860e-721e-9c0e-735cd4162d62', '{[1,2),[3,5),[20,21)}', '{}', '{}', 8),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3c3af0b19c', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '{[1,58)}', '{[52,53),[55,58)}', '{}', 6),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b4-75dd-9e5f-0cba42e39383', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', '{[1,3)}', '{[1,3)}', '{}', 2),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae9504cf3efc', '01a2e21f-8715-7648-b767-ae941824a04e', '{[1,2),[3,8),[9,10),[11,14),[15,18)}', '{[13,14),[15,16)}', '{}', 7),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9482-7406-91da-8094defae3d8', '01a2e21f-8715-7648-b767-ae941824a04e', '{[1,2),[3,5),[18,19)}', '{}', '{}', 7),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea70207cf678', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '{[1,8)}', '{[6,7)}', '{}', 2);
INSERT INTO gateway.tokens VALUES
	('01a2e21f-7af5-74fa-b58a-b00e37962bed', '01a2e21f-7af6-7394-b331-f897add523f1', '\x12228e6c4bb874507a75a4af6e89d33368fdda320cb22e6859656aeffca617d9', 'first', '2027-01-04 19:14:03.637641+00', NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7ca4-7491-91d0-e1341267ee5a', '\x1cde13a5b59dbcd1e2fd2f314cfd9c056fb44b4899c3e991c59bae4e885d5c4e', 'first', '2027-01-04 19:14:04.066708+00', NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-7ca9-75d1-b155-de96250d1f85', '\x164986ac32fd5b04fa7dd998af2d7509110d4a6fd16776dc0b1679a4e6c0e943', 'first', '2027-01-04 19:14:04.073529+00', NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7cb8-72ad-ba87-70409d209959', '\xde421c54c63f584acb5e7d9740165356016df4a84edcaee735e178421a591c76', '태블릿', '2027-01-04 19:14:04.088346+00', NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7dc0-759f-ad9d-da774afb6095', '\x60e9738a44f3d9b8d9996f11317d4b8cdad7f185e2cc282cc14070f3a32f3731', 'session', '2027-01-04 19:14:04.351712+00', '2027-02-03 19:14:04.351712+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85c5-72a8-9677-e1ad28c3e8b3', '\x1a7a2f81611955b589768302b332cc56198a334f34ff72a128d39d0efe562c37', 'first', '2027-01-04 19:14:06.404725+00', NULL);
INSERT INTO gateway.users VALUES
	('01a2e21f-7af5-74fa-b58a-b00e37962bed', 'Owner', true, 'UTC', '2027-01-04 19:14:03.637641+00'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '하은', false, 'Asia/Seoul', '2027-01-04 19:14:04.066708+00'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 'Owen', false, 'UTC', '2027-01-04 19:14:04.073529+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '미나', false, 'UTC', '2027-01-04 19:14:06.404725+00');
INSERT INTO ledger.dead_letters VALUES
	('00000000-0000-0000-0000-000000000000', '01a2e21f-8880-72fb-8475-20c5b989fbd0', 'gem-release', '{}', '{}', NULL, '{}', '2027-01-04 19:14:07.095289+00', 'DeliveryLimit'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8880-72fb-8475-20c65b33daf6', 'gem-spend', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","hold_id":"01a2e21f-883f-76b7-92cd-17794df3ce65","quantity":null}', '{"traceparent": "00-f906e43bd6223e242a8a5dc8727edb10-2cbf5b52052756e4-02"}', NULL, '{}', '2027-01-04 19:14:07.102747+00', 'DeliveryLimit');
INSERT INTO ledger.entries VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 1, '2027-01-04 19:14:04.50304+00', 'grant', 'daily_grant', 1000, 1000, 1000, 0, NULL, '01a2e21f-7e57-74b1-a04d-b00506a55a23', false, '[{"kind": "daily", "amount": 1000, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 2, '2027-01-04 19:14:04.50304+00', 'hold', 'chat_message', 2, -2, 998, 2, '01a2e21f-7e41-71dc-b1ac-e1a4de9135e5', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 3, '2027-01-04 19:14:04.54223+00', 'spend', 'chat_message', 2, 0, 998, 0, '01a2e21f-7e41-71dc-b1ac-e1a4de9135e5', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 4, '2027-01-04 19:14:04.572112+00', 'hold', 'chat_message', 2, -2, 996, 2, '01a2e21f-7e93-73d0-bcb9-ea462ba40270', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 5, '2027-01-04 19:14:04.64612+00', 'spend', 'chat_message', 2, 0, 996, 0, '01a2e21f-7e93-73d0-bcb9-ea462ba40270', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 6, '2027-01-04 19:14:04.651549+00', 'hold', 'chat_message', 2, -2, 994, 2, '01a2e21f-7ee7-71e6-9d4e-97619c9d8760', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 7, '2027-01-04 19:14:04.697216+00', 'spend', 'chat_message', 2, 0, 994, 0, '01a2e21f-7ee7-71e6-9d4e-97619c9d8760', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 8, '2027-01-04 19:14:04.706221+00', 'hold', 'chat_message', 2, -2, 992, 2, '01a2e21f-7f1b-71f9-a3bb-ee09cfa738b8', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 9, '2027-01-04 19:14:04.748585+00', 'spend', 'chat_message', 2, 0, 992, 0, '01a2e21f-7f1b-71f9-a3bb-ee09cfa738b8', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 10, '2027-01-04 19:14:04.754642+00', 'hold', 'chat_message', 2, -2, 990, 2, '01a2e21f-7f4e-700f-9c59-bda46d79cd3d', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 11, '2027-01-04 19:14:04.792213+00', 'spend', 'chat_message', 2, 0, 990, 0, '01a2e21f-7f4e-700f-9c59-bda46d79cd3d', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 12, '2027-01-04 19:14:04.799385+00', 'hold', 'chat_message', 2, -2, 988, 2, '01a2e21f-7f76-76bf-8435-b26ef899b1ba', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 13, '2027-01-04 19:14:04.890034+00', 'spend', 'chat_message', 2, 0, 988, 0, '01a2e21f-7f76-76bf-8435-b26ef899b1ba', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 14, '2027-01-04 19:14:04.896291+00', 'hold', 'chat_message', 2, -2, 986, 2, '01a2e21f-7fbb-7357-b201-f4ebd8ed4df8', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 15, '2027-01-04 19:14:04.930744+00', 'spend', 'chat_message', 2, 0, 986, 0, '01a2e21f-7fbb-7357-b201-f4ebd8ed4df8', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 16, '2027-01-04 19:14:04.937224+00', 'hold', 'regenerate', 1, -1, 985, 1, '01a2e21f-8000-7718-8569-33036b0150d8', NULL, false, '[{"kind": "daily", "amount": 1, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 17, '2027-01-04 19:14:04.969109+00', 'spend', 'regenerate', 1, 0, 985, 0, '01a2e21f-8000-7718-8569-33036b0150d8', NULL, false, '[{"kind": "daily", "amount": 1, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 18, '2027-01-04 19:14:04.975156+00', 'hold', 'summary_pro', 12, -12, 973, 12, '01a2e21f-8027-756e-ada2-84fba80c6b43', NULL, false, '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 19, '2027-01-04 19:14:04.979509+00', 'hold', 'regenerate', 1, -1, 972, 13, '01a2e21f-802e-7751-9d48-0a63f2c8f765', NULL, false, '[{"kind": "daily", "amount": 1, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 20, '2027-01-04 19:14:05.002703+00', 'spend', 'regenerate', 1, 0, 972, 12, '01a2e21f-802e-7751-9d48-0a63f2c8f765', NULL, false, '[{"kind": "daily", "amount": 1, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 21, '2027-01-04 19:14:05.040651+00', 'spend', 'summary_pro', 3, 0, 972, 9, '01a2e21f-8027-756e-ada2-84fba80c6b43', NULL, false, '[{"kind": "daily", "amount": 3, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 22, '2027-01-04 19:14:05.040651+00', 'release', 'summary_pro', 9, 9, 981, 0, '01a2e21f-8027-756e-ada2-84fba80c6b43', NULL, false, '[{"kind": "daily", "amount": 9, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 23, '2027-01-04 19:14:05.235121+00', 'hold', 'chat_message', 2, -2, 979, 2, '01a2e21f-812b-7392-9ef3-9ef0282fb1fc', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 24, '2027-01-04 19:14:05.277757+00', 'spend', 'chat_message', 2, 0, 979, 0, '01a2e21f-812b-7392-9ef3-9ef0282fb1fc', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 25, '2027-01-04 19:14:05.299333+00', 'hold', 'chat_message', 2, -2, 977, 2, '01a2e21f-816d-77e3-9fcb-9e956f2f3023', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 26, '2027-01-04 19:14:05.339944+00', 'spend', 'chat_message', 2, 0, 977, 0, '01a2e21f-816d-77e3-9fcb-9e956f2f3023', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 27, '2027-01-04 19:14:05.352916+00', 'hold', 'summary_pro', 12, -12, 965, 12, '01a2e21f-81a6-7708-b2e3-786f776ea3d6', NULL, false, '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 28, '2027-01-04 19:14:05.389592+00', 'spend', 'summary_pro', 3, 0, 965, 9, '01a2e21f-81a6-7708-b2e3-786f776ea3d6', NULL, false, '[{"kind": "daily", "amount": 3, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 29, '2027-01-04 19:14:05.389592+00', 'release', 'summary_pro', 9, 9, 974, 0, '01a2e21f-81a6-7708-b2e3-786f776ea3d6', NULL, false, '[{"kind": "daily", "amount": 9, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 30, '2027-01-04 19:14:05.470901+00', 'hold', 'summary_pro', 12, -12, 962, 12, '01a2e21f-8219-70b2-86c5-34a427572496', NULL, false, '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 31, '2027-01-04 19:14:05.505526+00', 'spend', 'summary_pro', 3, 0, 962, 9, '01a2e21f-8219-70b2-86c5-34a427572496', NULL, false, '[{"kind": "daily", "amount": 3, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 32, '2027-01-04 19:14:05.505526+00', 'release', 'summary_pro', 9, 9, 971, 0, '01a2e21f-8219-70b2-86c5-34a427572496', NULL, false, '[{"kind": "daily", "amount": 9, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 1, '2027-01-04 19:14:05.978651+00', 'grant', 'daily_grant', 1000, 1000, 1000, 0, NULL, '01a2e21f-841a-70a8-a9a3-996a20e2962b', false, '[{"kind": "daily", "amount": 1000, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 2, '2027-01-04 19:14:05.978651+00', 'hold', 'chat_message', 2, -2, 998, 2, '01a2e21f-8415-7316-902e-dca2c96a9414', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 3, '2027-01-04 19:14:06.019741+00', 'spend', 'chat_message', 2, 0, 998, 0, '01a2e21f-8415-7316-902e-dca2c96a9414', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 4, '2027-01-04 19:14:06.027736+00', 'hold', 'chat_message', 2, -2, 996, 2, '01a2e21f-8445-7243-99f2-803f3bf8d160', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 5, '2027-01-04 19:14:06.067028+00', 'spend', 'chat_message', 2, 0, 996, 0, '01a2e21f-8445-7243-99f2-803f3bf8d160', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 6, '2027-01-04 19:14:06.102345+00', 'hold', 'chat_message', 2, -2, 994, 2, '01a2e21f-848e-70c3-874a-c52648d39c6d', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 7, '2027-01-04 19:14:06.132301+00', 'release', 'chat_message', 2, 2, 996, 0, '01a2e21f-848e-70c3-874a-c52648d39c6d', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 33, '2027-01-04 19:14:06.148517+00', 'hold', 'chat_message', 2, -2, 969, 2, '01a2e21f-84bf-7241-85a5-65982def163b', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 34, '2027-01-04 19:14:06.168167+00', 'spend', 'chat_message', 2, 0, 969, 0, '01a2e21f-84bf-7241-85a5-65982def163b', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 8, '2027-01-04 19:14:06.175874+00', 'grant', 'purchase', 500, 500, 1496, 0, NULL, '01a2e21f-84e0-74ba-98ba-546709b3cf29', true, '[{"kind": "paid", "amount": 500, "lot_id": "01a2e21f-84e0-74ba-98ba-546709b3cf29", "expires_at": null}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 9, '2027-01-04 19:14:06.185286+00', 'grant', 'purchase', 70, 70, 1566, 0, NULL, '01a2e21f-84e9-72ed-9d32-605fbddee216', true, '[{"kind": "paid", "amount": 70, "lot_id": "01a2e21f-84e9-72ed-9d32-605fbddee216", "expires_at": null}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 10, '2027-01-04 19:14:06.193761+00', 'revoke', 'chargeback', 70, -70, 1496, 0, NULL, '01a2e21f-84e9-72ed-9d32-605fbddee216', true, '[{"kind": "paid", "amount": 70, "lot_id": "01a2e21f-84e9-72ed-9d32-605fbddee216", "expires_at": null}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 11, '2027-01-04 19:14:06.201007+00', 'grant', 'grant', 30, 30, 1526, 0, NULL, '01a2e21f-84f9-73df-9814-17d55d8c581b', true, '[{"kind": "free", "amount": 30, "lot_id": "01a2e21f-84f9-73df-9814-17d55d8c581b", "expires_at": "2027-02-13T19:14:06.197164Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 12, '2027-01-04 19:14:06.209002+00', 'revoke', 'adjustment', 5, -5, 1521, 0, NULL, NULL, true, '[{"kind": "daily", "amount": 5, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 13, '2027-01-04 19:14:06.216505+00', 'hold', 'image_generation', 40, -40, 1481, 40, '01a2e21f-8508-7214-99a6-32bb0cb832a8', NULL, true, '[{"kind": "daily", "amount": 40, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 14, '2027-01-04 19:14:06.22753+00', 'spend', 'image_generation', 40, 0, 1481, 0, '01a2e21f-8508-7214-99a6-32bb0cb832a8', NULL, true, '[{"kind": "daily", "amount": 40, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 15, '2027-01-04 19:14:06.23509+00', 'refund', 'image_generation', 15, 15, 1496, 0, '01a2e21f-8508-7214-99a6-32bb0cb832a8', NULL, true, '[{"kind": "daily", "amount": 15, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 16, '2027-01-04 19:14:06.24241+00', 'hold', 'image_generation', 1000, -1000, 496, 1000, '01a2e21f-8522-759d-a14f-e44e34aa66cd', NULL, true, '[{"kind": "daily", "amount": 966, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}, {"kind": "free", "amount": 30, "lot_id": "01a2e21f-84f9-73df-9814-17d55d8c581b", "expires_at": "2027-02-13T19:14:06.197164Z"}, {"kind": "paid", "amount": 4, "lot_id": "01a2e21f-84e0-74ba-98ba-546709b3cf29", "expires_at": null}]'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 17, '2027-01-04 19:14:06.252077+00', 'hold', 'image_generation', 20, -20, 476, 1020, '01a2e21f-852c-745f-92ef-0193170dc2fa', NULL, true, '[{"kind": "paid", "amount": 20, "lot_id": "01a2e21f-84e0-74ba-98ba-546709b3cf29", "expires_at": null}]'),
	('01a2e21f-8532-7021-84ec-0e9052f66592', 1, '2027-01-04 19:14:06.266308+00', 'grant', 'purchase', 9, 9, 9, 0, NULL, '01a2e21f-853a-735c-b66b-5732459888a3', true, '[{"kind": "paid", "amount": 9, "lot_id": "01a2e21f-853a-735c-b66b-5732459888a3", "expires_at": null}]'),
	('01a2e21f-8532-7021-84ec-0e9052f66592', 2, '2027-01-04 19:14:06.285055+00', 'grant', 'daily_grant', 1000, 1000, 1009, 0, NULL, '01a2e21f-854d-7715-9659-f96881a0da9d', false, '[{"kind": "daily", "amount": 1000, "lot_id": "01a2e21f-854d-7715-9659-f96881a0da9d", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-8532-7021-84ec-0e9052f66592', 3, '2027-01-04 19:14:06.285055+00', 'hold', 'chat_message', 2, -2, 1007, 2, '01a2e21f-8548-7468-a865-b0f57f67b6f8', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-854d-7715-9659-f96881a0da9d", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-8532-7021-84ec-0e9052f66592', 4, '2027-01-04 19:14:06.304589+00', 'spend', 'chat_message', 2, 0, 1007, 0, '01a2e21f-8548-7468-a865-b0f57f67b6f8', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-854d-7715-9659-f96881a0da9d", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-8532-7021-84ec-0e9052f66592', 5, '2027-01-04 19:14:06.415919+00', 'revoke', 'account_erased', 998, -998, 9, 0, NULL, '01a2e21f-854d-7715-9659-f96881a0da9d', false, '[{"kind": "daily", "amount": 998, "lot_id": "01a2e21f-854d-7715-9659-f96881a0da9d", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-8532-7021-84ec-0e9052f66592', 6, '2027-01-04 19:14:06.415919+00', 'revoke', 'account_erased', 9, -9, 0, 0, NULL, '01a2e21f-853a-735c-b66b-5732459888a3', false, '[{"kind": "paid", "amount": 9, "lot_id": "01a2e21f-853a-735c-b66b-5732459888a3", "expires_at": null}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 1, '2027-01-04 19:14:06.470003+00', 'grant', 'daily_grant', 1000, 1000, 1000, 0, NULL, '01a2e21f-8606-72aa-9660-c589c779cdf4', false, '[{"kind": "daily", "amount": 1000, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 2, '2027-01-04 19:14:06.470003+00', 'hold', 'summary_pro', 12, -12, 988, 12, '01a2e21f-8602-774b-890c-befa60f84c94', NULL, false, '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', 1, '2027-01-04 19:14:06.571342+00', 'grant', 'purchase', 9, 9, 9, 0, NULL, '01a2e21f-866b-77f7-96a2-7b52f13b3e01', true, '[{"kind": "paid", "amount": 9, "lot_id": "01a2e21f-866b-77f7-96a2-7b52f13b3e01", "expires_at": null}]'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', 2, '2027-01-04 19:14:06.591555+00', 'grant', 'daily_grant', 1000, 1000, 1009, 0, NULL, '01a2e21f-867f-76c4-9e3d-2d0669fa7cc5', false, '[{"kind": "daily", "amount": 1000, "lot_id": "01a2e21f-867f-76c4-9e3d-2d0669fa7cc5", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', 3, '2027-01-04 19:14:06.591555+00', 'hold', 'chat_message', 2, -2, 1007, 2, '01a2e21f-867a-7719-965f-22d1f7df85bd', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-867f-76c4-9e3d-2d0669fa7cc5", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', 4, '2027-01-04 19:14:06.610666+00', 'spend', 'chat_message', 2, 0, 1007, 0, '01a2e21f-867a-7719-965f-22d1f7df85bd', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-867f-76c4-9e3d-2d0669fa7cc5", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 3, '2027-01-04 19:14:06.7335+00', 'hold', 'summary_pro', 12, -12, 976, 24, '01a2e21f-8709-7562-b830-66e475378f45', NULL, false, '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', 1, '2027-01-04 19:14:06.833601+00', 'grant', 'purchase', 9, 9, 9, 0, NULL, '01a2e21f-8771-71c6-8291-423547f56fce', true, '[{"kind": "paid", "amount": 9, "lot_id": "01a2e21f-8771-71c6-8291-423547f56fce", "expires_at": null}]'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', 2, '2027-01-04 19:14:06.852806+00', 'grant', 'daily_grant', 1000, 1000, 1009, 0, NULL, '01a2e21f-8785-75e1-995b-967b32ed3bb2', false, '[{"kind": "daily", "amount": 1000, "lot_id": "01a2e21f-8785-75e1-995b-967b32ed3bb2", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', 3, '2027-01-04 19:14:06.852806+00', 'hold', 'chat_message', 2, -2, 1007, 2, '01a2e21f-877f-7036-bef6-29d48d812b1e', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8785-75e1-995b-967b32ed3bb2", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', 4, '2027-01-04 19:14:06.87047+00', 'spend', 'chat_message', 2, 0, 1007, 0, '01a2e21f-877f-7036-bef6-29d48d812b1e', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8785-75e1-995b-967b32ed3bb2", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 4, '2027-01-04 19:14:07.044124+00', 'hold', 'chat_message', 2, -2, 974, 26, '01a2e21f-883f-76b7-92cd-17794df3ce65', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 5, '2027-01-04 19:14:07.150849+00', 'hold', 'summary_pro', 12, -12, 962, 38, '01a2e21f-88a9-7062-9692-736744fdc38c', NULL, false, '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 6, '2027-01-04 19:14:07.155602+00', 'hold', 'chat_message', 2, -2, 960, 40, '01a2e21f-88af-74e5-862f-c4179707b9de', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 7, '2027-01-04 19:14:07.191574+00', 'hold', 'chat_message', 2, -2, 958, 42, '01a2e21f-88d4-7599-9ca2-66a7607feffa', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 8, '2027-01-04 19:14:10.101278+00', 'hold', 'summary_pro', 12, -12, 946, 54, '01a2e21f-942f-7300-898b-1b61719c2346', NULL, false, '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 9, '2027-01-04 19:14:10.106974+00', 'hold', 'chat_message', 2, -2, 944, 56, '01a2e21f-9434-74c9-9047-cbdb3819bb06', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 10, '2027-01-04 19:14:10.138621+00', 'hold', 'chat_message', 2, -2, 942, 58, '01a2e21f-9456-7117-8f49-ae14e07b4619', NULL, false, '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]');
INSERT INTO ledger.erased_users VALUES
	('01a2e21f-8532-7021-84ec-0e9052f66592');
INSERT INTO ledger.holds VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e41-71dc-b1ac-e1a4de9135e5', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:04.50304+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e93-73d0-bcb9-ea462ba40270', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:04.572112+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7ee7-71e6-9d4e-97619c9d8760', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:04.651549+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f1b-71f9-a3bb-ee09cfa738b8', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:04.706221+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f4e-700f-9c59-bda46d79cd3d', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:04.754642+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7f76-76bf-8435-b26ef899b1ba', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:04.799385+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7fbb-7357-b201-f4ebd8ed4df8', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:04.896291+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-8000-7718-8569-33036b0150d8', 'spent', 'regenerate', 1, 1, false, '2027-02-03 19:14:04.937224+00', '[{"kind": "daily", "amount": 1, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 1, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-802e-7751-9d48-0a63f2c8f765', 'spent', 'regenerate', 1, 1, false, '2027-02-03 19:14:04.979509+00', '[{"kind": "daily", "amount": 1, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 1, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-8027-756e-ada2-84fba80c6b43', 'spent', 'summary_pro', 4, 3, false, '2027-02-03 19:14:04.975156+00', '[{"kind": "daily", "amount": 3, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 3, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-812b-7392-9ef3-9ef0282fb1fc', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:05.235121+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-816d-77e3-9fcb-9e956f2f3023', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:05.299333+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-81a6-7708-b2e3-786f776ea3d6', 'spent', 'summary_pro', 4, 3, false, '2027-02-03 19:14:05.352916+00', '[{"kind": "daily", "amount": 3, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 3, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-8219-70b2-86c5-34a427572496', 'spent', 'summary_pro', 4, 3, false, '2027-02-03 19:14:05.470901+00', '[{"kind": "daily", "amount": 3, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 3, 0, 0),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8415-7316-902e-dca2c96a9414', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:05.978651+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8445-7243-99f2-803f3bf8d160', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:06.027736+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-848e-70c3-874a-c52648d39c6d', 'released', 'chat_message', 1, 2, false, '2027-02-03 19:14:06.102345+00', '[]', 0, 0, 0),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84bf-7241-85a5-65982def163b', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:06.148517+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-7e57-74b1-a04d-b00506a55a23", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8508-7214-99a6-32bb0cb832a8', 'spent', 'image_generation', 2, 20, true, '2027-02-03 19:14:06.216505+00', '[{"kind": "daily", "amount": 40, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}]', 40, 0, 15),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8522-759d-a14f-e44e34aa66cd', 'open', 'image_generation', 50, 20, true, '2027-02-03 19:14:06.24241+00', '[{"kind": "daily", "amount": 966, "lot_id": "01a2e21f-841a-70a8-a9a3-996a20e2962b", "expires_at": "2027-01-05T07:00:00Z"}, {"kind": "free", "amount": 30, "lot_id": "01a2e21f-84f9-73df-9814-17d55d8c581b", "expires_at": "2027-02-13T19:14:06.197164Z"}, {"kind": "paid", "amount": 4, "lot_id": "01a2e21f-84e0-74ba-98ba-546709b3cf29", "expires_at": null}]', 0, 0, 0),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-852c-745f-92ef-0193170dc2fa', 'open', 'image_generation', 1, 20, true, '2027-02-03 19:14:06.252077+00', '[{"kind": "paid", "amount": 20, "lot_id": "01a2e21f-84e0-74ba-98ba-546709b3cf29", "expires_at": null}]', 0, 0, 0),
	('01a2e21f-8532-7021-84ec-0e9052f66592', '01a2e21f-8548-7468-a865-b0f57f67b6f8', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:06.285055+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-854d-7715-9659-f96881a0da9d", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8602-774b-890c-befa60f84c94', 'open', 'summary_pro', 4, 3, false, '2027-02-03 19:14:06.470003+00', '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-867a-7719-965f-22d1f7df85bd', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:06.591555+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-867f-76c4-9e3d-2d0669fa7cc5", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8709-7562-b830-66e475378f45', 'open', 'summary_pro', 4, 3, false, '2027-02-03 19:14:06.7335+00', '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-877f-7036-bef6-29d48d812b1e', 'spent', 'chat_message', 1, 2, false, '2027-02-03 19:14:06.852806+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8785-75e1-995b-967b32ed3bb2", "expires_at": "2027-01-05T07:00:00Z"}]', 2, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-883f-76b7-92cd-17794df3ce65', 'open', 'chat_message', 1, 2, false, '2027-02-03 19:14:07.044124+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88a9-7062-9692-736744fdc38c', 'open', 'summary_pro', 4, 3, false, '2027-02-03 19:14:07.150849+00', '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88af-74e5-862f-c4179707b9de', 'open', 'chat_message', 1, 2, false, '2027-02-03 19:14:07.155602+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-88d4-7599-9ca2-66a7607feffa', 'open', 'chat_message', 1, 2, false, '2027-02-03 19:14:07.191574+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-942f-7300-898b-1b61719c2346', 'open', 'summary_pro', 4, 3, false, '2027-02-03 19:14:10.101278+00', '[{"kind": "daily", "amount": 12, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9434-74c9-9047-cbdb3819bb06', 'open', 'chat_message', 1, 2, false, '2027-02-03 19:14:10.106974+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9456-7117-8f49-ae14e07b4619', 'open', 'chat_message', 1, 2, false, '2027-02-03 19:14:10.138621+00', '[{"kind": "daily", "amount": 2, "lot_id": "01a2e21f-8606-72aa-9660-c589c779cdf4", "expires_at": "2027-01-05T07:00:00Z"}]', 0, 0, 0);
INSERT INTO ledger.lots VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e57-74b1-a04d-b00506a55a23', '01a2e21f-7e57-74b1-a04d-b00506a55a23', 'daily', '2027-01-05 07:00:00+00', 969, false, DEFAULT),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-84e9-72ed-9d32-605fbddee216', '01a2e21f-84e9-72ed-9d32-605fbddee216', 'paid', NULL, 0, true, DEFAULT),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-841a-70a8-a9a3-996a20e2962b', '01a2e21f-841a-70a8-a9a3-996a20e2962b', 'daily', '2027-01-05 07:00:00+00', 0, false, DEFAULT),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-84f9-73df-9814-17d55d8c581b', '01a2e21f-84f9-73df-9814-17d55d8c581b', 'free', '2027-02-13 19:14:06.197164+00', 0, false, DEFAULT),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-84e0-74ba-98ba-546709b3cf29', '01a2e21f-84e0-74ba-98ba-546709b3cf29', 'paid', NULL, 476, false, DEFAULT),
	('01a2e21f-8532-7021-84ec-0e9052f66592', '01a2e21f-853a-735c-b66b-5732459888a3', '01a2e21f-853a-735c-b66b-5732459888a3', 'paid', NULL, 0, false, DEFAULT),
	('01a2e21f-8532-7021-84ec-0e9052f66592', '01a2e21f-854d-7715-9659-f96881a0da9d', '01a2e21f-854d-7715-9659-f96881a0da9d', 'daily', '2027-01-05 07:00:00+00', 0, false, DEFAULT),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-866b-77f7-96a2-7b52f13b3e01', '01a2e21f-866b-77f7-96a2-7b52f13b3e01', 'paid', NULL, 9, false, DEFAULT),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-867f-76c4-9e3d-2d0669fa7cc5', '01a2e21f-867f-76c4-9e3d-2d0669fa7cc5', 'daily', '2027-01-05 07:00:00+00', 998, false, DEFAULT),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8771-71c6-8291-423547f56fce', '01a2e21f-8771-71c6-8291-423547f56fce', 'paid', NULL, 9, false, DEFAULT),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8785-75e1-995b-967b32ed3bb2', '01a2e21f-8785-75e1-995b-967b32ed3bb2', 'daily', '2027-01-05 07:00:00+00', 998, false, DEFAULT),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8606-72aa-9660-c589c779cdf4', '01a2e21f-8606-72aa-9660-c589c779cdf4', 'daily', '2027-01-05 07:00:00+00', 942, false, DEFAULT);
INSERT INTO ledger.migrations VALUES
	('0001_runtime.sql', '2027-01-04 19:13:55.359339+00'),
	('0001_ledger.sql', '2027-01-04 19:13:55.359339+00');
INSERT INTO ledger.price_changes OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-04 19:13:55.699108+00', 'chat_message', NULL, 1),
	(2, '2027-01-04 19:13:55.699369+00', 'regenerate', NULL, 1),
	(3, '2027-01-04 19:13:55.699412+00', 'rewind', NULL, 0),
	(4, '2027-01-04 19:13:55.699446+00', 'reset', NULL, 0),
	(9, '2027-01-04 19:14:03.768306+00', 'chat_message', 1, 2),
	(10, '2027-01-04 19:14:03.777663+00', 'summary_pro', NULL, 3),
	(11, '2027-01-04 19:14:03.78601+00', 'image_generation', NULL, 20);
INSERT INTO ledger.prices VALUES
	('regenerate', 1),
	('rewind', 0),
	('reset', 0),
	('chat_message', 2),
	('summary_pro', 3),
	('image_generation', 20);
INSERT INTO ledger.receipts VALUES
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '111aa28d5a2bbaafc81ec95cc15a443811c675b4ef324a69630032275e86a1de', '639f54e8e8459cdd188be6ba774fe4281cdabb217ee000ebdbe34ddd4a3c7e20', 8),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '3378102987864125842e9e73204e7e5ec6cd87c4660f8db4e3265938110ed55b', '639f54e8e8459cdd188be6ba774fe4281cdabb217ee000ebdbe34ddd4a3c7e20', 8),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 'd4b7b1df3f845c1c673d422a0814bf59a0d0feb78715912522f3511a158f316e', 'ab4ed979c9715328eb7ef032362a423f3ddca639b4825169821e425017802e9b', 9),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 'c13553669c423a04a922d76e2f7f232ebddb4125d14b54f7e170c06f1ad93e63', 'ab4ed979c9715328eb7ef032362a423f3ddca639b4825169821e425017802e9b', 9),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '56bd2cc30f583a7aec771c6ed8d0eb37ef55976f5e08965b9599979ce1ac9dfb', 'e25d2a986aaaaf0c0794abc4f2231f10abc5157fde4c9622486d11078077c5a9', 10),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '447f7d2575e4a1cd63f3da333e7b0b2d2fdc089dd97e9d39f35de75f210d715e', '02c378ade5ebfd7c87de493bba54cfea3efc4c0d5a2f128831eb8a10bff087ab', 11),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '8203ca54bb16e78ca6d98ac03afa485286c25342e22fe16ac4adc137318058f0', '084b3d00849d5441f8cc8ae065399ade6fbc39af8dbdef11fe1cf8a560c92a51', 13),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '92b0c937826c3f318cda88eb26002bdad75af37786f04cc77ef36b5ff550aca2', '06c3fe0af8846c4b42534ddd0fbb63fa80c314ce7cad8c7cf808e75c4170bced', 15),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '498659fafa76c4e3d5a4491a5ab2534cd60d51968cbb1b314dc1f31c7c686b53', '4d8d4d72b1a93e3946c7744532c3b5b9576f9916d26c618596fc7f795a684db3', 16),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 'e780834c5489463a106b3d1869141ad42a1ec2be468172986bbd173d3d84a4a5', '66d14593177e4acc66192dc232dda4b0fc1b9a3e189af9b2156345a92cd1c77e', 17),
	('01a2e21f-8664-75c2-9da9-61b5df872390', 'f3ea0f82dc33b97a0f0d8c3e26373c8e93ad227cbdbe9a460abfda33f45e8e22', '3e082a63fb131d74ebd64e5b02326b22978f6eaacbce5b92d4f7dc30295894c9', 1),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '0557f8a41ed16433a2d45608c227d904aafd9b2faa2165e668072fccb2cf6022', '3e082a63fb131d74ebd64e5b02326b22978f6eaacbce5b92d4f7dc30295894c9', 1),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '96bbb7e0cc6d9ebd9bb72071b923c095a8d5156725ca3546f62e8f31111f4089', 'f26ff7c824bf210a62a41576115806feb5ebbfa37ab3bc90c0a26154157a1ef5', 1),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '4a16b4262364cc1a829c6eba0332f0790d34f1888b93cc1b9db0edce3fead5ea', 'f26ff7c824bf210a62a41576115806feb5ebbfa37ab3bc90c0a26154157a1ef5', 1);
INSERT INTO ledger.remarks VALUES
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 8, 'order-1001', 'Paid by card.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 9, 'order-1002', NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 10, 'order-1002', NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 11, 'gift', NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 12, NULL, 'Granted by mistake.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 13, 'job refunded', NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 15, NULL, 'One came out blurred.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 16, 'job to spend', NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 17, 'job to release', NULL),
	('01a2e21f-8664-75c2-9da9-61b5df872390', 1, 'receipt queued', NULL),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', 1, 'receipt unsent', NULL);
INSERT INTO ledger.service_token VALUES
	('WxqpllSMbuaqRWlT_i4u1w4UmHX-z58XAXhS9qSu4KI');
INSERT INTO ledger.wallets VALUES
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', 998, 0, 9, 0, 4, '2027-01-04'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', 942, 0, 0, 58, 10, '2027-01-04'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', 969, 0, 0, 0, 34, '2027-01-04'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', 0, 0, 476, 1020, 17, '2027-01-04'),
	('01a2e21f-8532-7021-84ec-0e9052f66592', 0, 0, 0, 0, 6, '2027-01-04'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', 998, 0, 9, 0, 4, '2027-01-04');
INSERT INTO retriever.batches VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 20, 18, 0, '{[1,6),[7,10),[11,12),[17,19)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 22, 19, 0, '{[1,6),[7,10),[19,20)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 30, 26, 0, '{[12,13),[14,16),[21,25),[26,27)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 32, 27, 0, '{[27,28)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 33, 29, 0, '{[29,30)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 35, 28, 0, '{[25,26),[28,29)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 36, 30, 0, '{[30,31)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 38, 31, 0, '{[31,32)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 40, 32, 0, '{[32,33)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 3, 7, 0, '{[7,8)}', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 4, 8, 0, '{[8,9)}', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 3, 8, 0, '{[1,7),[8,9)}', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 4, 53, 0, '{[1,27),[53,54)}', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 6, 54, 0, '{[27,52),[54,55)}', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 3, 8, 0, '{[1,7),[8,9)}', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 5, 9, 0, '{[1,8),[9,10)}', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 3, 8, 0, '{[1,7),[8,9)}', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 5, 9, 0, '{[1,8),[9,10)}', '\x');
INSERT INTO retriever.erased_users VALUES
	('01a2e21f-8532-7021-84ec-0e9052f66592');
INSERT INTO retriever.messages VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 1, '2027-01-04 19:14:04.466591+00', 1, 1, false, 0, '\xc2dabc1a34979a37ea5cbd44c3dabc1a0d729aa6eb9f3a6a', '어서 와, 여행자.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 1, '2027-01-04 19:14:04.480995+00', 2, 2, true, 4, '\x945ba46fa8435e9eb6efdc837e38e4c42023fddc062abc8a062abc8a0d55fa1c2d84e5232123fddc0b5fb2d9072abc8a552e825b072abc8a', '우리 고양이 이름은 보리야. FACT cat=보리 #1'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 3, '2027-01-04 19:14:04.5138+00', 3, 3, false, 0, '\x062abc8a6e98f1742023fddc072abc8ad9b214966f98f17481aa937d2123fddcbfab06f8', '보리라니, 구수한 이름이네.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 3, '2027-01-04 19:14:04.562166+00', 4, 4, true, 20, '\x96b2d6e6f8e0d8fbf6e1fb8a34b73440c67bb4b7f2a17528c67bb4b7960d8c11c77bb4b71b82bafe656f5f94c77bb4b75f6070dd970d8c11', '나는 사진을 찍어. PROFILE job=사진가 SPEECH tone=반말'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 5, '2027-01-04 19:14:04.621546+00', 5, 5, false, 0, '\x5e91ac0e9a7e5fa7bc6c125981438577eb2652e5', '그래서 창밖만 봤구나.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 7, '2027-01-04 19:14:04.681319+00', 7, 7, false, 0, '\xd8cd454f22285063c3c7411011b36e18', '못 들은 걸로 할게.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 7, '2027-01-04 19:14:04.698273+00', 8, 8, true, 24, '\x82508b67189a431398cc9b2d9a8ed26dae9d5d91fa551021bc6c1259fca14952ae9d5d91c1e9e1b42d1110df85ce81c0fb551021c1e9e1b42d1110df', '토요일에 등대 보러 가자. PROMISE lighthouse=토요일 FEEL +3'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 9, '2027-01-04 19:14:04.733473+00', 9, 9, false, 4, '\x1474e2b94e52862ce88a7442e7fbfa1de3a16c35b7616082b5c783df', '좋아, 도시락은 내가 쌀게.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 11, '2027-01-04 19:14:04.771583+00', 11, 11, false, 0, '\x1eeb0304ca68a4b2eb6c61c7adc5da26cb68a4b21770e3ac', '바닷가 사람이었구나.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 11, '2027-01-04 19:14:04.789909+00', 12, 12, true, 16, '\x945ba46f6acc9a580cbed51af0d8830df0822f9048d26da3a2aef70dbc438b4256443934f1d8830d63c890def1822f90b7cc7caca3aef70d5d31ae6f3b479133f937406a33b6637157443934', '무주에서 스키 타다가 손목이 부러졌어. FACT wrist=골절 #2'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 13, '2027-01-04 19:14:04.833479+00', 14, 13, false, 0, '\x6a62dbaa82b85bf50bc4434bcdd73586', '많이 아팠겠다.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 13, '2027-01-04 19:14:04.859114+00', 15, 14, true, 16, '\x945ba46fd040be0d4615202098cc9b2d0cbed51ac41aa1df463e9a039a209da6463e9a0364e005e1473e9a036903c5c82785c536473e9a03cfb4629d65e005e1', '요즘은 커피만 마셔. FACT drink=커피 TURNING 첫고백 FEEL +2'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '2027-01-04 19:14:04.75017+00', 17, 10, true, 16, '\x945ba46fd00cd6718ecb8c3c04c8cd8c04c8cd8c8fcb8c3ccbcc44b605c8cd8cd36dcccc05c8cd8c', '고향은 통영이야. FACT home=통영'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 24, '2027-01-04 19:14:05.227005+00', 20, 16, true, 0, '\x72c51656189a4313fa55102170a49894fca14952fb55102171a4989449be3e6e', '등대 말고 갯벌에 가자. CANCELLED lighthouse'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '2027-01-04 19:14:04.902872+00', 21, 15, false, 0, '\x1a2f886f023a40ca072abc8acf2aaba9232e4ea3', '밤에는 보리차로 하자.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '2027-01-04 19:14:05.282059+00', 22, 18, true, 0, '\x945ba46fd05206d60a4b546d9080b8de0a4b546d5d624f4b7350c8a80353fe86d94b402f83419ea4e7ecd0965d624f4b7350c8a8', '복숭아 알레르기가 있어. FACT allergy=복숭아'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '2027-01-04 19:14:05.282074+00', 23, 19, true, 0, '\x945ba46f8e426227103238f4544bd866554bd866e3c349bd4d37bee30be8db05554bd866', '왼손잡이야. FACT hand=왼손'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '2027-01-04 19:14:05.28208+00', 24, 20, true, 0, '\x02ffcf4a34979a37638521cc', '눈이 온다.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 28, '2027-01-04 19:14:05.293488+00', 25, 21, true, 8, '\x2ecc3469529a3dcbfca14952539a3dcb', '오늘은 이만 갈게.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 1, '2023-11-14 22:13:20+00', 1, 1, true, 0, '\xaeaa990ece1efe8948b9fb319bd018e7a3bd9250cf1efe8989550f89e552176e33b66371', '자전거 체인이 빠졌어.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 1, '2023-11-14 22:14:20+00', 2, 2, false, 4, '\x3ada54f6fd9720c0', '내가 끼워 줄게.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 1, '2023-11-14 22:15:20+00', 3, 3, true, 0, '\x0044c8def822d501dce56c890144c8de79274d86f922d5012316fa1f', '답례로 호떡 살게.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 1, '2023-11-14 22:16:20+00', 4, 4, false, 0, '\x32bdd1d55a62b0b12228506333bdd1d5df966f8b11b36e18', '꿀 많은 걸로.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 1, '2023-11-14 22:17:20+00', 5, 5, true, 8, '\xe852b73234979a37', '내일 또 올게.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 1, '2023-11-14 22:18:20+00', 6, 6, false, 0, '\x14b24196398da397891698585fafbe36', '기다릴게.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 1, '2027-01-04 19:14:05.698278+00', 1, 1, false, 0, '\x04e3af1e64203224203b2cdf20953fa1', 'Mind the third stair, Owen.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 1, '2027-01-04 19:14:05.705338+00', 2, 2, true, 0, '\x44d08cf172ab97be12884de59620b563945ba46f12884de5444f9802', 'The storm took the roof off the boathouse. FACT roof=gone'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 1, '2027-01-04 19:14:05.705347+00', 3, 3, true, 0, '\xac8a52b7', 'Rain.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 1, '2027-01-04 19:14:05.705353+00', 4, 4, true, 0, '\xfe540b21', 'Wind.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 1, '2027-01-04 19:14:05.705359+00', 5, 5, true, 0, '\x7a5cf866', 'Hail.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 1, '2027-01-04 19:14:05.705364+00', 6, 6, true, 0, '\xa81f89bb', 'Calm.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 1, '2027-01-04 19:14:05.705369+00', 7, 7, true, 0, '\x30bd6116', 'Dawn.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.816448+00', 1, 1, false, 0, '\x04e3af1e64203224203b2cdf20953fa1', 'Mind the third stair, Owen.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827237+00', 2, 2, true, 20, '\xfc8ba52480a5c6630a48f0cb68cc4091d06f4f54945ba46ffc8ba52480a5c6639a8ed26d', 'My sister Imogen keeps bees in Orkney. FACT sister=Imogen #3'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827253+00', 3, 3, true, 0, '\x9029a0e50cbed51a', 'Day 2.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.82726+00', 4, 4, true, 0, '\x9029a0e59a8ed26d', 'Day 3.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827265+00', 5, 5, true, 0, '\x9029a0e5381bb6f3', 'Day 4.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827271+00', 6, 6, true, 0, '\x9029a0e5ae2bb184', 'Day 5.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827284+00', 7, 7, true, 0, '\x9029a0e5147ab81d', 'Day 6.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827289+00', 8, 8, true, 0, '\x9029a0e5824abf6a', 'Day 7.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827295+00', 9, 9, true, 0, '\x9029a0e5125700fa', 'Day 8.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827301+00', 10, 10, true, 0, '\x9029a0e58467078d', 'Day 9.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827306+00', 11, 11, true, 0, '\x9029a0e5e0255da1', 'Day 10.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827311+00', 12, 12, true, 0, '\x9029a0e576155ad6', 'Day 11.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827319+00', 13, 13, true, 0, '\x9029a0e5cc44534f', 'Day 12.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827325+00', 14, 14, true, 0, '\x9029a0e55a745438', 'Day 13.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827364+00', 15, 15, true, 0, '\x9029a0e5f8e130a6', 'Day 14.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827371+00', 16, 16, true, 0, '\x9029a0e56ed137d1', 'Day 15.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827376+00', 17, 17, true, 0, '\x9029a0e5d4803e48', 'Day 16.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827381+00', 18, 18, true, 0, '\x9029a0e542b0393f', 'Day 17.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827387+00', 19, 19, true, 0, '\x9029a0e5d2ad86af', 'Day 18.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827393+00', 20, 20, true, 0, '\x9029a0e5449d81d8', 'Day 19.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827398+00', 21, 21, true, 0, '\x9029a0e52276708a', 'Day 20.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827415+00', 22, 22, true, 0, '\x9029a0e5b44677fd', 'Day 21.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827437+00', 23, 23, true, 0, '\x9029a0e50e177e64', 'Day 22.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827443+00', 24, 24, true, 0, '\x9029a0e598277913', 'Day 23.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827448+00', 25, 25, true, 0, '\x9029a0e53ab21d8d', 'Day 24.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 8, '2027-01-04 19:14:05.965856+00', 55, 53, false, 0, '\x04e3af1e64203224203b2cdf20953fa1', 'Mind the third stair, Owen.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 8, '2027-01-04 19:14:05.973375+00', 56, 54, true, 3, '\x6652f7999c8edb5d', 'Is the lamp lit?'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 10, '2027-01-04 19:14:06.003472+00', 57, 55, false, 8, '\x0a560d3016874819', 'Since dusk.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827454+00', 26, 26, true, 0, '\x9029a0e5ac821afa', 'Day 25.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827459+00', 27, 27, true, 0, '\x9029a0e516d31363', 'Day 26.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827465+00', 28, 28, true, 0, '\x9029a0e580e31414', 'Day 27.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.82747+00', 29, 29, true, 0, '\x9029a0e510feab84', 'Day 28.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827475+00', 30, 30, true, 0, '\x9029a0e586ceacf3', 'Day 29.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827481+00', 31, 31, true, 0, '\x9029a0e562476b93', 'Day 30.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827501+00', 32, 32, true, 0, '\x9029a0e5f4776ce4', 'Day 31.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827507+00', 33, 33, true, 0, '\x9029a0e54e26657d', 'Day 32.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827513+00', 34, 34, true, 0, '\x9029a0e5d816620a', 'Day 33.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827518+00', 35, 35, true, 0, '\x9029a0e57a830694', 'Day 34.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827524+00', 36, 36, true, 0, '\x9029a0e5ecb301e3', 'Day 35.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827529+00', 37, 37, true, 0, '\x9029a0e556e2087a', 'Day 36.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827535+00', 38, 38, true, 0, '\x9029a0e5c0d20f0d', 'Day 37.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827544+00', 39, 39, true, 0, '\x9029a0e550cfb09d', 'Day 38.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827549+00', 40, 40, true, 0, '\x9029a0e5c6ffb7ea', 'Day 39.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827555+00', 41, 41, true, 0, '\x9029a0e5a4d12adc', 'Day 40.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827561+00', 42, 42, true, 0, '\x9029a0e532e12dab', 'Day 41.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827566+00', 43, 43, true, 0, '\x9029a0e588b02432', 'Day 42.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827572+00', 44, 44, true, 0, '\x9029a0e51e802345', 'Day 43.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827577+00', 45, 45, true, 0, '\x9029a0e5bc1547db', 'Day 44.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827585+00', 46, 46, true, 0, '\x9029a0e52a2540ac', 'Day 45.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.82759+00', 47, 47, true, 0, '\x9029a0e590744935', 'Day 46.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827596+00', 48, 48, true, 0, '\x9029a0e506444e42', 'Day 47.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827601+00', 49, 49, true, 0, '\x9029a0e59659f1d2', 'Day 48.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827607+00', 50, 50, true, 0, '\x9029a0e50069f6a5', 'Day 49.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827612+00', 51, 51, true, 0, '\x9029a0e5e4e031c5', 'Day 50.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 1, '2027-01-04 19:14:05.827618+00', 52, 52, true, 0, '\x9029a0e572d036b2', 'Day 51.'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 3, '2027-01-04 19:14:06.596858+00', 3, 3, false, 0, '\x9254a9bed8d3eef0', 'A fine street.'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 3, '2027-01-04 19:14:06.61085+00', 4, 4, true, 0, '\xf0866c7a', 'One.'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 3, '2027-01-04 19:14:06.610867+00', 5, 5, true, 0, '\x668aca11', 'Two.'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 3, '2027-01-04 19:14:06.610873+00', 6, 6, true, 0, '\xf4d8c546', 'Three.'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 3, '2027-01-04 19:14:06.610879+00', 7, 7, true, 0, '\x7c66c190', 'Four.'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 3, '2027-01-04 19:14:06.610885+00', 8, 8, true, 0, '\xcaccb23c', 'Five.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 1, '2027-01-04 19:14:06.743435+00', 1, 1, false, 0, '\x04e3af1e64203224203b2cdfcacb8b532ffa26b5', 'Mind the third stair, 미나.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 1, '2027-01-04 19:14:06.749562+00', 2, 2, true, 16, '\x945ba46f86fdcc8c4801af57a6a0c5333313671ef9d61f9693aa7eed', 'FACT diary=비밀일기-unsent'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 1, '2027-01-04 19:14:06.749571+00', 3, 3, true, 0, '\x945ba46f96d20ba0ead30b21864cf111ead30b21bb5931e8ebd30b21', '귤을 좋아해. FACT fruit=귤'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 1, '2027-01-04 19:14:06.749577+00', 4, 4, true, 0, '\xd6ca8a30d7ca8a30', '봄.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 1, '2027-01-04 19:14:06.749582+00', 5, 5, true, 0, '\xf044e003f144e003', '여름.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 1, '2027-01-04 19:14:06.749586+00', 6, 6, true, 0, '\xc2bd4175c3bd4175', '가을.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 1, '2027-01-04 19:14:06.749591+00', 7, 7, true, 0, '\x3283290a3383290a', '겨울.'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 3, '2027-01-04 19:14:06.858296+00', 3, 3, false, 0, '\x9254a9bed8d3eef0', 'A fine street.'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 3, '2027-01-04 19:14:06.874541+00', 4, 4, true, 0, '\xf0866c7a', 'One.'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 3, '2027-01-04 19:14:06.874557+00', 5, 5, true, 0, '\x668aca11', 'Two.'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 3, '2027-01-04 19:14:06.874563+00', 6, 6, true, 0, '\xf4d8c546', 'Three.'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 3, '2027-01-04 19:14:06.874569+00', 7, 7, true, 0, '\x7c66c190', 'Four.'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 3, '2027-01-04 19:14:06.874575+00', 8, 8, true, 0, '\xcaccb23c', 'Five.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', 1, '2027-01-04 19:14:06.135739+00', 1, 1, false, 0, '\x04e3af1e64203224203b2cdfea5cbd440d729aa6eb9f3a6a', 'Mind the third stair, 여행자.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', 1, '2027-01-04 19:14:06.143182+00', 2, 2, true, 7, '\x1e1271ea32c751d56652f799', 'May I photograph the lamp?'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 1, '2027-01-04 19:14:06.449765+00', 1, 1, true, 0, '\x945ba46f4a836ed80ea8189866fb5275dce56c892784e474ef75b480', '배를 샀어. FACT boat=queued'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 1, '2027-01-04 19:14:06.449779+00', 2, 2, true, 0, '\x2a16dc282b16dc28', '하나.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 1, '2027-01-04 19:14:06.449784+00', 3, 3, true, 0, '\x7e4678cc7f4678cc', '둘.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 1, '2027-01-04 19:14:06.449788+00', 4, 4, true, 0, '\x70c6276371c62763', '셋.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 1, '2027-01-04 19:14:06.449793+00', 5, 5, true, 0, '\x329d1c50339d1c50', '넷.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 1, '2027-01-04 19:14:06.449798+00', 6, 6, true, 0, '\xc08f0070c18f0070', '다섯.'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 1, '2027-01-04 19:14:06.841744+00', 1, 1, false, 0, '\x04e3af1e64203224203b2cdfc89d41ea4801af57', 'Mind the third stair, Leaver unsent.'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 1, '2027-01-04 19:14:06.847451+00', 2, 2, true, 20, '\xae2c0f534a214e8d4801af57945ba46f806f4e0d4a214e8d4801af57', 'I live at Wharfside-unsent. FACT address=Wharfside-unsent'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 1, '2027-01-04 19:14:06.4801+00', 1, 1, false, 0, '\x04e3af1e64203224203b2cdfcacb8b532ffa26b5', 'Mind the third stair, 미나.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 1, '2027-01-04 19:14:06.487076+00', 2, 2, true, 16, '\x945ba46f86fdcc8c0ea81898a6a0c5333313671ef9d61f9693aa7eed', 'FACT diary=비밀일기-queued'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 1, '2027-01-04 19:14:06.487087+00', 3, 3, true, 0, '\x945ba46f96d20ba0ead30b21864cf111ead30b21bb5931e8ebd30b21', '귤을 좋아해. FACT fruit=귤'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 1, '2027-01-04 19:14:06.487092+00', 4, 4, true, 0, '\xd6ca8a30d7ca8a30', '봄.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 1, '2027-01-04 19:14:06.487097+00', 5, 5, true, 0, '\xf044e003f144e003', '여름.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 1, '2027-01-04 19:14:06.487102+00', 6, 6, true, 0, '\xc2bd4175c3bd4175', '가을.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 1, '2027-01-04 19:14:06.487106+00', 7, 7, true, 0, '\x3283290a3383290a', '겨울.'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 1, '2027-01-04 19:14:06.579636+00', 1, 1, false, 0, '\x04e3af1e64203224203b2cdfc89d41ea0ea81898', 'Mind the third stair, Leaver queued.'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 1, '2027-01-04 19:14:06.586703+00', 2, 2, true, 20, '\xae2c0f534a214e8d0ea81898945ba46f806f4e0d4a214e8d0ea81898', 'I live at Wharfside-queued. FACT address=Wharfside-queued'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 1, '2027-01-04 19:14:06.711612+00', 1, 1, true, 0, '\x945ba46f4a836ed84801af5766fb5275dce56c892784e474ef75b480', '배를 샀어. FACT boat=unsent'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 1, '2027-01-04 19:14:06.711626+00', 2, 2, true, 0, '\x2a16dc282b16dc28', '하나.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 1, '2027-01-04 19:14:06.711631+00', 3, 3, true, 0, '\x7e4678cc7f4678cc', '둘.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 1, '2027-01-04 19:14:06.711636+00', 4, 4, true, 0, '\x70c6276371c62763', '셋.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 1, '2027-01-04 19:14:06.711641+00', 5, 5, true, 0, '\x329d1c50339d1c50', '넷.'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 1, '2027-01-04 19:14:06.711646+00', 6, 6, true, 0, '\xc08f0070c18f0070', '다섯.');
INSERT INTO retriever.migrations VALUES
	('0001_runtime.sql', '2027-01-04 19:13:55.359339+00'),
	('0001_retriever.sql', '2027-01-04 19:13:55.359339+00');
INSERT INTO retriever.purges VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '{[6,7),[10,11),[13,14),[16,17)}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '{[58,59)}');
INSERT INTO retriever.revisions VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-80e3-704c-95f2-a7187aabe510', 18, '{[1,6),[7,10),[11,12),[17,19)}', 'openai:small', '[0,0,0,0,0,0.30151367,0.60302734,0.60302734,0.30151367,0,0,0,0.30151367,0,0,0]', '\xa8435e9e062abc8a072abc8a', '{"id":"01a2e21f-80e3-704c-95f2-a7187aabe510","batch":18,"key":"fact:cat","kind":"fact","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"…","importance":5}', 'cat is 보리'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-80e3-704c-95f2-a719514d8fa0', 18, '{[1,6),[7,10),[11,12),[17,19)}', 'openai:small', '[0.26733398,0,0.53466797,0,0,0.53466797,0,0.53466797,0,0.26733398,0,0,0,0,0,0]', '\xd00cd67104c8cd8c05c8cd8c', '{"id":"01a2e21f-80e3-704c-95f2-a719514d8fa0","batch":18,"key":"fact:home","kind":"fact","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"…","importance":5}', 'home is 통영'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-80e3-704c-95f2-a71a7e29c75c', 18, '{[1,6),[7,10),[11,12),[17,19)}', 'openai:small', '[0.19995117,0.19995117,0,0,0.19995117,0.39990234,0,0.60009766,0.19995117,0.19995117,0.39990234,0,0.19995117,0.19995117,0.19995117,0]', '\x189a4313ae9d5d91c1e9e1b42d1110df', '{"id":"01a2e21f-80e3-704c-95f2-a71a7e29c75c","batch":18,"key":"promise:lighthouse","kind":"promise","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"…","status":"pending","due":"2027-01-09"}', 'lighthouse is 토요일'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-80e2-76b7-8d60-fadc9e8141ad', 18, '{[1,6),[7,10),[11,12),[17,19)}', 'openai:small', '[0.21826172,0,0,0.21826172,0.43652344,0.43652344,0,0.65478516,0,0,0.21826172,0,0.21826172,0,0,0]', '\xbad5249fb6efdc83', '{"id":"01a2e21f-80e2-76b7-8d60-fadc9e8141ad","batch":18,"key":"detail:13","kind":"detail","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"…","importance":5,"turns":4}', 'They talked: #1'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-80e2-76b7-8d60-fadd0a12a37b', 18, '{[1,6),[7,10),[11,12),[17,19)}', 'openai:small', '[0,0.3161621,0,0.3161621,0,0,0.3161621,0.6323242,0.3161621,0,0,0.3161621,0,0,0.3161621,0]', '\xf8e0d8fbc67bb4b7fca14952c77bb4b75f6070dd', '{"id":"01a2e21f-80e2-76b7-8d60-fadd0a12a37b","batch":18,"key":"profile:job","kind":"profile","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"…"}', 'job is 사진가'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-80e3-704c-95f2-a717ff9a9965', 18, '{[1,6),[7,10),[11,12),[17,19)}', 'openai:small', '[0,0.26733398,0,0,0.53466797,0,0.53466797,0.53466797,0.26733398,0,0,0,0,0,0,0]', '\x34b734409c53e740970d8c11', '{"id":"01a2e21f-80e3-704c-95f2-a717ff9a9965","batch":18,"key":"speech:tone","kind":"speech","position":11,"sources":[[1,6],[7,10],[11,12],[17,19]],"text":"…"}', 'tone is 반말'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8140-7200-845e-4bd956b561fc', 19, '{[1,6),[7,10),[19,20)}', 'openai:small', '[0.21826172,0,0,0.21826172,0.43652344,0.43652344,0,0.65478516,0,0,0.21826172,0,0.21826172,0,0,0]', '\xbad5249fb6efdc83', '{"id":"01a2e21f-8140-7200-845e-4bd956b561fc","batch":19,"key":"detail:13","kind":"detail","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"…","importance":5,"turns":3}', 'They talked: #1'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8140-7200-845e-4bda6fe062ad', 19, '{[1,6),[7,10),[19,20)}', 'openai:small', '[0,0.3161621,0,0.3161621,0,0,0.3161621,0.6323242,0.3161621,0,0,0.3161621,0,0,0.3161621,0]', '\xf8e0d8fbc67bb4b7fca14952c77bb4b75f6070dd', '{"id":"01a2e21f-8140-7200-845e-4bda6fe062ad","batch":19,"key":"profile:job","kind":"profile","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"…"}', 'job is 사진가'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8140-7200-845e-4bdbf8456fbf', 19, '{[1,6),[7,10),[19,20)}', 'openai:small', '[0,0.26733398,0,0,0.53466797,0,0.53466797,0.53466797,0.26733398,0,0,0,0,0,0,0]', '\x34b734409c53e740970d8c11', '{"id":"01a2e21f-8140-7200-845e-4bdbf8456fbf","batch":19,"key":"speech:tone","kind":"speech","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"…"}', 'tone is 반말'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8141-73e4-9a82-0d2c3eb1198e', 19, '{[1,6),[7,10),[19,20)}', 'openai:small', '[0,0,0,0,0,0.30151367,0.60302734,0.60302734,0.30151367,0,0,0,0.30151367,0,0,0]', '\xa8435e9e062abc8a072abc8a', '{"id":"01a2e21f-8141-73e4-9a82-0d2c3eb1198e","batch":19,"key":"fact:cat","kind":"fact","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"…","importance":5}', 'cat is 보리'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8141-73e4-9a82-0d2df9e7e6c3', 19, '{[1,6),[7,10),[19,20)}', 'openai:small', '[0.19995117,0.19995117,0,0,0.19995117,0.39990234,0,0.60009766,0.19995117,0.19995117,0.39990234,0,0.19995117,0.19995117,0.19995117,0]', '\x189a4313ae9d5d91c1e9e1b42d1110df', '{"id":"01a2e21f-8141-73e4-9a82-0d2df9e7e6c3","batch":19,"key":"promise:lighthouse","kind":"promise","position":9,"sources":[[1,6],[7,10],[19,20]],"text":"…","status":"pending","due":"2027-01-09"}', 'lighthouse is 토요일'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-81ad-72a0-a10a-3027380a1350', 26, '{[12,13),[14,16),[21,25),[26,27)}', 'openai:small', '[0.24255371,0,0,0.24255371,0.48510742,0.48510742,0,0.48510742,0,0,0.24255371,0,0.24255371,0.24255371,0,0]', '\xbad5249f0cbed51a', '{"id":"01a2e21f-81ad-72a0-a10a-3027380a1350","batch":26,"key":"detail:26","kind":"detail","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"…","importance":5,"turns":5}', 'They talked: #2'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-81ad-72a0-a10a-3028ddc66ff5', 26, '{[12,13),[14,16),[21,25),[26,27)}', 'openai:small', '[0,0,0,0,0,0,0.4169922,0.8339844,0,0,0.2084961,0,0,0,0.2084961,0.2084961]', '\x6acc9a585644393457443934', '{"id":"01a2e21f-81ad-72a0-a10a-3028ddc66ff5","batch":26,"key":"fact:wrist","kind":"fact","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"…","importance":5}', 'wrist is 골절'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-81ad-72a0-a10a-302933767eb4', 26, '{[12,13),[14,16),[21,25),[26,27)}', 'openai:small', '[0,0.18566895,0,0,0,0,0.18566895,0.92871094,0,0,0,0,0.18566895,0,0.18566895,0]', '\xd040be0d463e9a03473e9a03', '{"id":"01a2e21f-81ad-72a0-a10a-302933767eb4","batch":26,"key":"fact:drink","kind":"fact","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"…","importance":5}', 'drink is 커피'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-81ad-72a0-a10a-302a2922900e', 26, '{[12,13),[14,16),[21,25),[26,27)}', 'openai:small', '[0.19616699,0,0,0.39233398,0,0.19616699,0,0.78466797,0,0,0.19616699,0.19616699,0.19616699,0.19616699,0,0]', '\xd05206d60a4b546d5d624f4b7350c8a8', '{"id":"01a2e21f-81ad-72a0-a10a-302a2922900e","batch":26,"key":"fact:allergy","kind":"fact","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"…","importance":5}', 'allergy is 복숭아'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-83cf-74d2-919f-15132d443c29', 54, '{[27,52),[54,55)}', 'openai:small', '[0.25,0,0,0.25,0.5,0.5,0,0.5,0,0,0.25,0,0.25,0,0,0]', '\xbad5249f', '{"id":"01a2e21f-83cf-74d2-919f-15132d443c29","batch":54,"key":"detail:54","kind":"detail","position":51,"sources":[[27,52],[54,55]],"text":"…","importance":5,"turns":25}', 'They talked:'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-81ad-72a0-a10a-302c976919ce', 26, '{[12,13),[14,16),[21,25),[26,27)}', 'openai:small', '[0,0,0,0,0,0.57714844,0,0,0,0.57714844,0,0,0,0,0,0.57714844]', '\x64e005e1cfb4629d65e005e1', '{"id":"01a2e21f-81ad-72a0-a10a-302c976919ce","batch":26,"key":"turning_point:26_첫고백","kind":"turning_point","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"…","importance":9}', '첫고백'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-820d-736d-b4b7-8516f16f9092', 29, '{[29,30)}', 'openai:small', '[0.23571777,0,0,0,0.23571777,0,0,0.47143555,0,0.23571777,0.23571777,0,0.70703125,0.23571777,0,0]', '\x740a849c5ab4ec36b47571639a209da65bb4ec3629ae029fc199a3e81d5cf289edfb62f7', '{"id":"01a2e21f-820d-736d-b4b7-8516f16f9092","batch":29,"key":"fact:drink","kind":"fact","position":22,"sources":[[29,30]],"text":"…","importance":8,"by_hand":true,"anchor":[[12,13],[14,16],[21,25],[26,27]],"mutes":[[12,13],[14,16],[21,25],[26,27]]}', '이제는 유자차만 마신다.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-81ad-72a0-a10a-302bc5751f4a', 26, '{[12,13),[14,16),[21,25),[26,27)}', 'openai:small', '[0,0,0,0,0.5,0,0.25,0.75,0,0,0,0,0,0,0.25,0.25]', '\x8e426227544bd866554bd866', '{"id":"01a2e21f-81ad-72a0-a10a-302bc5751f4a","batch":26,"key":"fact:hand","kind":"fact","position":20,"sources":[[12,13],[14,16],[21,25],[26,27]],"text":"…","importance":5}', 'hand is 왼손'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-81f2-7105-a3d6-95a86c0c9721', 27, '{[27,28)}', NULL, NULL, '\x', '{"id":"01a2e21f-81f2-7105-a3d6-95a86c0c9721","batch":27,"key":"fact:cat","kind":"fact","position":22,"sources":[[27,28]],"by_hand":true,"pinned":true,"anchor":[[1,6],[7,10],[11,12],[17,19]]}', NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8232-713d-9ff5-f552bc24418f', 30, '{[30,31)}', NULL, NULL, '\x', '{"id":"01a2e21f-8232-713d-9ff5-f552bc24418f","batch":30,"key":"fact:hand","kind":"fact","position":22,"sources":[[30,31]],"retired":true,"by_hand":true,"anchor":[[12,13],[14,16],[21,25],[26,27]],"mutes":[[12,13],[14,16],[21,25],[26,27]]}', NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8225-7779-a548-80b0d2a91bef', 28, '{[25,26),[28,29)}', 'openai:small', '[0.25,0,0,0.25,0.5,0.5,0,0.5,0,0,0.25,0,0.25,0,0,0]', '\xbad5249f', '{"id":"01a2e21f-8225-7779-a548-80b0d2a91bef","batch":28,"key":"detail:28","kind":"detail","position":21,"sources":[[25,26],[28,29]],"text":"…","importance":5,"turns":1}', 'They talked:'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8250-7741-a540-ce29fda69344', 31, '{[31,32)}', 'openai:small', '[0.17956543,0,0.35913086,0,0.7182617,0,0.17956543,0.35913086,0.17956543,0,0.17956543,0,0.17956543,0.17956543,0.17956543,0]', '\xe443fad78a9491b7b68475b33609f788e543fad74fa6937247f5db21bd40ca2039088e091547083231b07b690349d9653709f7885de92830', '{"id":"01a2e21f-8250-7741-a540-ce29fda69344","batch":31,"key":"fact:2e9de9b2ab0b","kind":"fact","position":22,"sources":[[31,32]],"text":"…","importance":8,"by_hand":true}', '필름 카메라는 할아버지의 유품이다.'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '01a2e21f-8266-770c-b8ed-ff764f9a0c6e', 32, '{[32,33)}', 'openai:small', '[0,0,0,0,0.26733398,0,0.53466797,0,0,0,0,0.26733398,0,0.53466797,0,0.53466797]', '\xe8e293f5fc055227a4df6fb2a7be92e1fd0552277b8073836f626a9875ac6ff3', '{"id":"01a2e21f-8266-770c-b8ed-ff764f9a0c6e","batch":32,"key":"promise:befaf85e4263","kind":"promise","position":22,"sources":[[32,33]],"text":"…","importance":8,"status":"pending","due":"2031-03-01","by_hand":true}', '빌린 시집 돌려주기'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-82c2-76aa-acf3-0d62013aa082', 8, '{[3,5),[8,9)}', 'openai:small', '[0,0.28857422,0,0,0,0,0,0,0.57714844,0,0.28857422,0.57714844,0,0,0.28857422,0.28857422]', '\xf822d501dce56c89f922d501997c12e85ffdd75f', '{"id":"01a2e21f-82c2-76aa-acf3-0d62013aa082","batch":8,"key":"detail:hand-8","kind":"detail","position":4,"sources":[[3,5],[8,9]],"text":"…","importance":8,"by_hand":true}', '호떡을 사기로 했다.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '01a2e21f-833f-774c-bae3-4ce8f6236687', 8, '{[1,7),[8,9)}', 'openai:small', '[0.0619812,0.3408203,0.37182617,0.2479248,0.1239624,0.27905273,0.18591309,0.4338379,0.27905273,0.3100586,0.21691895,0.0309906,0.09295654,0.09295654,0.3408203,0.09295654]', '\xeed5ed0404e3af1e64203224203b2cdf20953fa120953fa144d08cf172ab97be12884de59620b56320953fa1945ba46f12884de5444f980220953fa1ac8a52b720953fa1fe540b2120953fa17a5cf86620953fa1a81f89bb', '{"id":"01a2e21f-833f-774c-bae3-4ce8f6236687","batch":8,"key":"detail:8","kind":"detail","position":6,"sources":[[1,7],[8,9]],"text":"…","importance":5,"turns":5}', 'Tamsin: “Mind the third stair, Owen.” Owen: “The storm took the roof off the boathouse.” Owen: “FACT roof=gone” Owen: “Rain.” Owen: “Wind.” Owen: “Hail.” Owen: “Calm.”'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', '01a2e21f-87b5-7312-a1be-d03e38f259ef', 9, '{[1,8),[9,10)}', 'openai:small', '[0.25,0,0,0.25,0.5,0.5,0,0.5,0,0,0.25,0,0.25,0,0,0]', '\xbad5249f', '{"id":"01a2e21f-87b5-7312-a1be-d03e38f259ef","batch":9,"key":"detail:9","kind":"detail","position":7,"sources":[[1,8],[9,10]],"text":"…","importance":5,"turns":5}', 'They talked:'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', '01a2e21f-87b5-7312-a1be-d03fb5853538', 9, '{[1,8),[9,10)}', 'openai:small', '[0.27734375,0.13867188,0.13867188,0.41601562,0.13867188,0,0.27734375,0.27734375,0.41601562,0.13867188,0,0.27734375,0.41601562,0.27734375,0.13867188,0]', '\x806f4e0d4a214e8d4801af57', '{"id":"01a2e21f-87b5-7312-a1be-d03fb5853538","batch":9,"key":"fact:address","kind":"fact","position":7,"sources":[[1,8],[9,10]],"text":"…","importance":5}', 'address is Wharfside-unsent'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', '01a2e21f-82c2-76aa-acf3-0d6119e35bd2', 7, '{[1,3),[7,8)}', 'openai:small', '[0,0,0.25,0.5,0,0.25,0.25,0.25,0.25,0,0,0.25,0,0.5,0.25,0.25]', '\xf672eff9b04eca69aeaa990ec4d53a77b7a53ff549c44f879bd018e7a3bd9250337ed8827db50e83', '{"id":"01a2e21f-82c2-76aa-acf3-0d6119e35bd2","batch":7,"key":"detail:hand-7","kind":"detail","position":2,"sources":[[1,3],[7,8]],"text":"…","importance":8,"by_hand":true,"pinned":true}', '서린이 자전거를 고쳐 주었다.'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-83ba-728d-bf24-94cea79fb1a0', 53, '{[1,27),[53,54)}', 'openai:small', '[0.24255371,0,0,0.24255371,0.48510742,0.48510742,0,0.48510742,0,0,0.24255371,0.24255371,0.24255371,0,0,0]', '\xbad5249f9a8ed26d', '{"id":"01a2e21f-83ba-728d-bf24-94cea79fb1a0","batch":53,"key":"detail:53","kind":"detail","position":26,"sources":[[1,27],[53,54]],"text":"…","importance":5,"turns":25}', 'They talked: #3'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-83ba-728d-bf24-94cffd9c57d1', 53, '{[1,27),[53,54)}', 'openai:small', '[0.19616699,0,0.19616699,0,0.19616699,0,0.19616699,0.5883789,0.19616699,0,0.19616699,0,0.5883789,0.19616699,0,0.19616699]', '\xfc8ba52480a5c663', '{"id":"01a2e21f-83ba-728d-bf24-94cffd9c57d1","batch":53,"key":"fact:sister","kind":"fact","position":26,"sources":[[1,27],[53,54]],"text":"…","importance":5}', 'sister is Imogen'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-862f-76b1-b808-090910975918', 8, '{[1,7),[8,9)}', 'openai:small', '[0.25,0,0,0.25,0.5,0.5,0,0.5,0,0,0.25,0,0.25,0,0,0]', '\xbad5249f', '{"id":"01a2e21f-862f-76b1-b808-090910975918","batch":8,"key":"detail:8","kind":"detail","position":6,"sources":[[1,7],[8,9]],"text":"…","importance":5,"turns":5}', 'They talked:'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-862f-76b1-b808-090a68db8182', 8, '{[1,7),[8,9)}', 'openai:small', '[0.16906738,0.16906738,0.33813477,0.33813477,0,0,0,0.5073242,0,0.33813477,0,0.5073242,0.16906738,0,0.16906738,0.16906738]', '\x86fdcc8c0ea81898a6a0c5333313671ef9d61f9693aa7eed', '{"id":"01a2e21f-862f-76b1-b808-090a68db8182","batch":8,"key":"fact:diary","kind":"fact","position":6,"sources":[[1,7],[8,9]],"text":"…","importance":5}', 'diary is 비밀일기-queued'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', '01a2e21f-862f-76b1-b808-090b94c18bf8', 8, '{[1,7),[8,9)}', 'openai:small', '[0.26733398,0,0,0,0.26733398,0,0,0.8017578,0.26733398,0,0.26733398,0,0,0,0.26733398,0]', '\x96d20ba0ead30b21ebd30b21', '{"id":"01a2e21f-862f-76b1-b808-090b94c18bf8","batch":8,"key":"fact:fruit","kind":"fact","position":6,"sources":[[1,7],[8,9]],"text":"…","importance":5}', 'fruit is 귤'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8737-71ed-a564-7b3a65fcf180', 8, '{[1,7),[8,9)}', 'openai:small', '[0.25,0,0,0.25,0.5,0.5,0,0.5,0,0,0.25,0,0.25,0,0,0]', '\xbad5249f', '{"id":"01a2e21f-8737-71ed-a564-7b3a65fcf180","batch":8,"key":"detail:8","kind":"detail","position":6,"sources":[[1,7],[8,9]],"text":"…","importance":5,"turns":5}', 'They talked:'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8737-71ed-a564-7b3b0942e2e8', 8, '{[1,7),[8,9)}', 'openai:small', '[0.2980957,0,0.44726562,0.5961914,0,0,0,0.44726562,0.14904785,0.2980957,0,0,0,0.14904785,0,0.14904785]', '\x86fdcc8c4801af57a6a0c5333313671ef9d61f9693aa7eed', '{"id":"01a2e21f-8737-71ed-a564-7b3b0942e2e8","batch":8,"key":"fact:diary","kind":"fact","position":6,"sources":[[1,7],[8,9]],"text":"…","importance":5}', 'diary is 비밀일기-unsent'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', '01a2e21f-8737-71ed-a564-7b3c4cdf56e1', 8, '{[1,7),[8,9)}', 'openai:small', '[0.26733398,0,0,0,0.26733398,0,0,0.8017578,0.26733398,0,0.26733398,0,0,0,0.26733398,0]', '\x96d20ba0ead30b21ebd30b21', '{"id":"01a2e21f-8737-71ed-a564-7b3c4cdf56e1","batch":8,"key":"fact:fruit","kind":"fact","position":6,"sources":[[1,7],[8,9]],"text":"…","importance":5}', 'fruit is 귤'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '01a2e21f-83d7-7282-91ad-e6a4efbc9d7f', 54, '{[1,52),[53,55)}', 'openai:small', '[0,0,0,0,0.60302734,0.30151367,0,0,0.60302734,0,0,0.30151367,0.30151367,0,0,0]', '\x68cfbb829a8ed26d', '{"id":"01a2e21f-83d7-7282-91ad-e6a4efbc9d7f","batch":54,"key":"episode:54_0","kind":"episode","position":51,"sources":[[1,52],[53,55]],"text":"…","importance":5,"turns":50}', 'Retold: #3'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', '01a2e21f-86af-77e2-bafb-a4616d1ebb48', 9, '{[1,8),[9,10)}', 'openai:small', '[0.25,0,0,0.25,0.5,0.5,0,0.5,0,0,0.25,0,0.25,0,0,0]', '\xbad5249f', '{"id":"01a2e21f-86af-77e2-bafb-a4616d1ebb48","batch":9,"key":"detail:9","kind":"detail","position":7,"sources":[[1,8],[9,10]],"text":"…","importance":5,"turns":5}', 'They talked:'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', '01a2e21f-86af-77e2-bafb-a46286dfbd60', 9, '{[1,8),[9,10)}', 'openai:small', '[0.12310791,0.24621582,0,0.12310791,0.12310791,0,0.24621582,0.24621582,0.24621582,0.12310791,0,0.6152344,0.49243164,0.12310791,0.24621582,0]', '\x806f4e0d4a214e8d0ea81898', '{"id":"01a2e21f-86af-77e2-bafb-a46286dfbd60","batch":9,"key":"fact:address","kind":"fact","position":7,"sources":[[1,8],[9,10]],"text":"…","importance":5}', 'address is Wharfside-queued');
INSERT INTO retriever.service_token VALUES
	('WxqpllSMbuaqRWlT_i4u1w4UmHX-z58XAXhS9qSu4KI');
INSERT INTO retriever.stories VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 5, '{[1,9)}', '{}', 0, '{}', 'openai:small', false, '-infinity'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 41, '{[1,6),[7,10),[11,13),[14,16),[17,33)}', '{}', 0, '{[6,7),[10,11),[13,14),[16,17)}', 'openai:small', false, '-infinity'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 2, '{[1,7)}', '{}', 0, '{}', 'openai:small', false, '-infinity'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 4, '{[1,9)}', '{}', 0, '{}', 'openai:small', false, '-infinity'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 12, '{[1,58)}', '{}', 0, '{[58,59)}', 'openai:small', false, '-infinity'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', 2, '{[1,3)}', '{}', 0, '{}', 'openai:small', false, '-infinity'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 2, '{[1,7)}', '{}', 0, '{}', 'openai:small', false, '-infinity'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 4, '{[1,9)}', '{}', 0, '{}', 'openai:small', false, '-infinity'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 4, '{[1,9)}', '{}', 0, '{}', 'openai:small', false, '-infinity'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 6, '{[1,10)}', '{}', 0, '{}', 'openai:small', false, '-infinity'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 6, '{[1,10)}', '{}', 0, '{}', 'openai:small', false, '-infinity');
INSERT INTO retriever.vectors VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 2, 1, 'openai:small', '[0,0,0,0.6323242,0,0.3161621,0,0,0,0,0.6323242,0,0.3161621,0,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 2, 2, 'openai:small', '[0.14587402,0.14587402,0,0,0,0.4375,0.4375,0.14587402,0.14587402,0.14587402,0.14587402,0.29174805,0.5834961,0.14587402,0.14587402,0.14587402]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 4, 3, 'openai:small', '[0.48510742,0.48510742,0.24255371,0,0,0,0.24255371,0,0.24255371,0.24255371,0,0,0,0,0.48510742,0.24255371]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 4, 4, 'openai:small', '[0,0.28857422,0.28857422,0.19250488,0.19250488,0.28857422,0.67333984,0.09625244,0.19250488,0.09625244,0.28857422,0.09625244,0,0,0.19250488,0.19250488]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 6, 5, 'openai:small', '[0.30151367,0.30151367,0,0,0,0.30151367,0,0,0,0,0.30151367,0.30151367,0.60302734,0.30151367,0,0.30151367]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 8, 7, 'openai:small', '[0.5546875,0,0,0.5546875,0.27734375,0,0,0,0,0,0,0,0,0.5546875,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 8, 8, 'openai:small', '[0.18334961,0.18334961,0.18334961,0,0.18334961,0.18334961,0,0.18334961,0.091674805,0.45825195,0.36669922,0.27490234,0.5498047,0.18334961,0.18334961,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 10, 9, 'openai:small', '[0,0,0.22363281,0.44726562,0.67089844,0.44726562,0.22363281,0.22363281,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 12, 11, 'openai:small', '[0.27734375,0,0,0,0.27734375,0,0.5546875,0,0,0,0,0.5546875,0.27734375,0.27734375,0,0.27734375]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 12, 12, 'openai:small', '[0.38110352,0.12695312,0.25390625,0.12695312,0,0.12695312,0.38110352,0.38110352,0.25390625,0.12695312,0.38110352,0.12695312,0.12695312,0.25390625,0.25390625,0.25390625]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 14, 14, 'openai:small', '[0,0,0,0,0,0,0.28857422,0,0,0.28857422,0.86621094,0,0,0.28857422,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 14, 15, 'openai:small', '[0.17822266,0.08911133,0,0,0.17822266,0.26733398,0.17822266,0.62353516,0,0.3564453,0.17822266,0.08911133,0.17822266,0.17822266,0.44555664,0.08911133]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 21, 17, 'openai:small', '[0.3203125,0,0.3203125,0.16015625,0,0.640625,0,0,0,0.3203125,0.16015625,0.3203125,0.16015625,0,0.3203125,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 25, 20, 'openai:small', '[0.33544922,0,0,0.111816406,0.22363281,0.55908203,0.111816406,0.33544922,0.22363281,0.111816406,0.22363281,0.22363281,0.44726562,0.111816406,0.111816406,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 27, 21, 'openai:small', '[0.5546875,0,0.5546875,0.27734375,0,0,0.27734375,0,0,0.27734375,0,0,0,0,0.27734375,0.27734375]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 27, 22, 'openai:small', '[0.25,0,0.25,0.625,0,0.25,0.125,0.375,0.125,0,0.125,0.375,0.25,0.125,0.125,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 27, 23, 'openai:small', '[0.19995117,0,0.19995117,0,0.60009766,0.39990234,0.19995117,0.19995117,0,0,0.19995117,0.19995117,0,0.19995117,0.39990234,0.19995117]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 27, 24, 'openai:small', '[0,0.70703125,0,0.70703125,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 29, 25, 'openai:small', '[0.51660156,0,0.77441406,0,0,0,0,0,0,0.25830078,0,0,0,0,0,0.25830078]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 2, 1, 'openai:small', '[0,0,0.25830078,0.51660156,0,0.25830078,0,0,0.25830078,0,0,0.51660156,0,0,0.51660156,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 2, 2, 'openai:small', '[0,0,0,0.57714844,0,0,0,0.57714844,0,0,0,0,0.57714844,0,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 2, 3, 'openai:small', '[0.27734375,0,0.5546875,0,0,0,0,0,0.5546875,0.5546875,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 2, 4, 'openai:small', '[0.6665039,0,0,0.33325195,0,0,0,0,0,0,0,0,0,0,0,0.6665039]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 2, 5, 'openai:small', '[0,0.6665039,0,0,0,0.33325195,0,0,0,0.6665039,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 2, 6, 'openai:small', '[0,0,0,0.40820312,0,0,0,0,0.81640625,0,0,0,0,0,0.40820312,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 2, 1, 'openai:small', '[0.15246582,0.45751953,0.15246582,0.15246582,0.15246582,0.30493164,0.15246582,0.6098633,0.15246582,0.30493164,0.15246582,0,0.15246582,0,0.15246582,0.15246582]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 2, 2, 'openai:small', '[0.070007324,0.070007324,0.21008301,0.35009766,0.21008301,0.21008301,0.2800293,0.6298828,0.070007324,0.14001465,0.2800293,0.070007324,0.070007324,0.14001465,0.35009766,0.070007324]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 2, 3, 'openai:small', '[0,0,0,0,0,0.81640625,0,0,0,0,0,0,0,0.40820312,0.40820312,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 2, 4, 'openai:small', '[0,0,0.40820312,0,0,0,0,0.40820312,0,0,0,0,0,0,0.81640625,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 2, 5, 'openai:small', '[0,0,0.5,0,0,0.5,0,0,0,0,0.5,0,0,0,0.5,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 2, 6, 'openai:small', '[0,0.5,0,0,0,0.5,0,0,0.5,0,0.5,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 2, 7, 'openai:small', '[0,0.81640625,0.40820312,0,0,0,0.40820312,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 1, 'openai:small', '[0.15246582,0.45751953,0.15246582,0.15246582,0.15246582,0.30493164,0.15246582,0.6098633,0.15246582,0.30493164,0.15246582,0,0.15246582,0,0.15246582,0.15246582]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 2, 'openai:small', '[0.2142334,0.2142334,0.14282227,0,0.2142334,0.14282227,0.14282227,0.2142334,0.14282227,0,0.28564453,0.4284668,0.5,0.35717773,0.2142334,0.2142334]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 3, 'openai:small', '[0.5,0.5,0.5,0,0,0,0,0,0,0,0,0,0,0.5,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 4, 'openai:small', '[0.5,0.5,0.5,0,0,0,0,0,0,0,0,0.5,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 5, 'openai:small', '[0.5,0.5,0.5,0,0,0,0,0,0.5,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 6, 'openai:small', '[0.5,0.5,0.5,0,0,0,0,0,0,0,0,0,0,0,0.5,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 7, 'openai:small', '[0.5,0.5,0.5,0,0.5,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 8, 'openai:small', '[0.40820312,0.40820312,0.81640625,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 9, 'openai:small', '[0.5,0.5,0.5,0.5,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 10, 'openai:small', '[0.5,0.5,0.5,0,0,0.5,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 11, 'openai:small', '[0.30151367,0.9042969,0.30151367,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 12, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0.7558594,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 13, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0,0,0.7558594,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 14, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0.7558594,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 15, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0.7558594,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 16, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0,0,0,0.7558594,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 17, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0.7558594,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 18, 'openai:small', '[0.30151367,0.30151367,0.9042969,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 19, 'openai:small', '[0.3779297,0.3779297,0.3779297,0.7558594,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 20, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0.7558594,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 21, 'openai:small', '[0.30151367,0.30151367,0.9042969,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 22, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0.7558594,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 23, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0,0,0,0.7558594,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 24, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0.7558594,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 25, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0.7558594,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 26, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0,0,0.7558594,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 27, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0.7558594,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 28, 'openai:small', '[0.30151367,0.9042969,0.30151367,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 29, 'openai:small', '[0.9042969,0.30151367,0.30151367,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 30, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0.7558594,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 31, 'openai:small', '[0.3779297,0.3779297,0.3779297,0.7558594,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', 2, 1, 'openai:small', '[0.15075684,0.30151367,0,0.15075684,0.15075684,0.30151367,0.15075684,0.60302734,0,0.15075684,0.45214844,0,0.30151367,0,0.15075684,0.15075684]', '\x'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-84b4-75dd-9e5f-0cb9e11be856', 2, 2, 'openai:small', '[0,0.31225586,0.15612793,0.46850586,0.15612793,0.31225586,0.31225586,0.31225586,0,0.31225586,0.15612793,0.15612793,0.31225586,0,0,0.31225586]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 32, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0.7558594,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 33, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0,0,0,0,0.7558594]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 34, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0.7558594,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 35, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0.7558594,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 36, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0,0.7558594,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 37, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0.7558594,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 38, 'openai:small', '[0.9042969,0.30151367,0.30151367,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 39, 'openai:small', '[0.30151367,0.9042969,0.30151367,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 40, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0.7558594,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 41, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0.7558594,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 42, 'openai:small', '[0.30151367,0.30151367,0.9042969,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 43, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0.7558594,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 44, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0,0,0,0.7558594,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 45, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0,0,0.7558594,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 46, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0,0,0,0,0.7558594,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 47, 'openai:small', '[0.30151367,0.9042969,0.30151367,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 2, 48, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0,0.7558594,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 9, 55, 'openai:small', '[0.15246582,0.45751953,0.15246582,0.15246582,0.15246582,0.30493164,0.15246582,0.6098633,0.15246582,0.30493164,0.15246582,0,0.15246582,0,0.15246582,0.15246582]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 9, 56, 'openai:small', '[0,0,0,0,0.19616699,0,0.39233398,0.78466797,0.19616699,0.19616699,0.19616699,0,0.19616699,0.19616699,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 11, 57, 'openai:small', '[0,0,0.27734375,0,0.27734375,0,0.5546875,0,0,0,0.5546875,0,0.27734375,0,0.27734375,0.27734375]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 2, 1, 'openai:small', '[0.14746094,0.14746094,0,0.14746094,0,0.14746094,0.29492188,0,0,0.14746094,0.14746094,0.58984375,0.29492188,0,0.58984375,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 2, 2, 'openai:small', '[0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 2, 3, 'openai:small', '[0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 2, 4, 'openai:small', '[1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 2, 5, 'openai:small', '[0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 2, 6, 'openai:small', '[0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 4, 3, 'openai:small', '[0,0.25830078,0.51660156,0.25830078,0,0,0,0,0.51660156,0,0.25830078,0,0.25830078,0.25830078,0.25830078,0.25830078]', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 4, 4, 'openai:small', '[0,0.89453125,0,0,0,0,0,0,0.44726562,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 4, 5, 'openai:small', '[0,0,0.57714844,0,0,0,0.57714844,0.57714844,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 4, 6, 'openai:small', '[0.44726562,0,0,0,0,0.44726562,0,0.44726562,0,0,0.44726562,0,0.44726562,0,0,0]', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 4, 7, 'openai:small', '[0,0,0,0,0.5,0,0,0.5,0,0,0,0,0.5,0.5,0,0]', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 4, 8, 'openai:small', '[0,0,0.40820312,0,0,0,0,0,0.81640625,0,0,0.40820312,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 3, 49, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0,0.7558594,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 3, 50, 'openai:small', '[0.9042969,0.30151367,0.30151367,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 3, 51, 'openai:small', '[0.3779297,0.3779297,0.3779297,0,0,0.7558594,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 3, 52, 'openai:small', '[0.3779297,0.3779297,0.3779297,0.7558594,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 2, 1, 'openai:small', '[0.15612793,0.31225586,0,0.15612793,0.15612793,0.31225586,0.15612793,0.6245117,0,0.15612793,0.15612793,0,0.15612793,0,0.46850586,0.15612793]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 2, 2, 'openai:small', '[0.44726562,0,0.44726562,0.5961914,0,0.14904785,0,0.14904785,0.14904785,0.2980957,0,0.14904785,0,0.14904785,0.14904785,0.14904785]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 2, 3, 'openai:small', '[0.35913086,0,0,0,0.5385742,0.17956543,0,0.17956543,0.17956543,0,0.17956543,0.5385742,0,0,0.35913086,0.17956543]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 2, 4, 'openai:small', '[0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 2, 5, 'openai:small', '[1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 2, 6, 'openai:small', '[0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 2, 7, 'openai:small', '[0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 2, 1, 'openai:small', '[0.15612793,0.31225586,0,0.15612793,0.15612793,0.31225586,0.15612793,0.6245117,0,0.15612793,0.15612793,0,0.15612793,0,0.46850586,0.15612793]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 2, 2, 'openai:small', '[0.31225586,0.15612793,0.31225586,0.31225586,0,0.15612793,0,0.15612793,0,0.31225586,0,0.6245117,0.15612793,0,0.31225586,0.15612793]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 2, 3, 'openai:small', '[0.35913086,0,0,0,0.5385742,0.17956543,0,0.17956543,0.17956543,0,0.17956543,0.5385742,0,0,0.35913086,0.17956543]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 2, 4, 'openai:small', '[0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 2, 5, 'openai:small', '[1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 2, 6, 'openai:small', '[0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 2, 7, 'openai:small', '[0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 2, 1, 'openai:small', '[0.24072266,0.36108398,0,0.36108398,0.12036133,0.24072266,0.12036133,0.4814453,0.12036133,0.24072266,0.12036133,0.36108398,0.24072266,0.12036133,0.24072266,0.12036133]', '\x'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 2, 2, 'openai:small', '[0.18395996,0.24523926,0,0.12261963,0.12261963,0.061309814,0.24523926,0,0.36791992,0.12261963,0,0.61328125,0.42919922,0.061309814,0.30664062,0.061309814]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 2, 1, 'openai:small', '[0.34301758,0,0.17150879,0.51464844,0,0.17150879,0.34301758,0,0.17150879,0.17150879,0.17150879,0.17150879,0.17150879,0.17150879,0.51464844,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 2, 2, 'openai:small', '[0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 2, 3, 'openai:small', '[0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 2, 4, 'openai:small', '[1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 2, 5, 'openai:small', '[0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 2, 6, 'openai:small', '[0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 2, 1, 'openai:small', '[0.34179688,0.22790527,0.11395264,0.5698242,0.11395264,0.22790527,0.11395264,0.45581055,0.22790527,0.22790527,0.11395264,0,0.11395264,0.22790527,0.11395264,0.11395264]', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 2, 2, 'openai:small', '[0.33862305,0.13549805,0.13549805,0.40625,0.13549805,0.06774902,0.2709961,0,0.5419922,0.13549805,0,0.2709961,0.33862305,0.203125,0.203125,0.06774902]', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 4, 3, 'openai:small', '[0,0.25830078,0.51660156,0.25830078,0,0,0,0,0.51660156,0,0.25830078,0,0.25830078,0.25830078,0.25830078,0.25830078]', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 4, 4, 'openai:small', '[0,0.89453125,0,0,0,0,0,0,0.44726562,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 4, 5, 'openai:small', '[0,0,0.57714844,0,0,0,0.57714844,0.57714844,0,0,0,0,0,0,0,0]', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 4, 6, 'openai:small', '[0.44726562,0,0,0,0,0.44726562,0,0.44726562,0,0,0.44726562,0,0.44726562,0,0,0]', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 4, 7, 'openai:small', '[0,0,0,0,0.5,0,0,0.5,0,0,0,0,0.5,0.5,0,0]', '\x'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 4, 8, 'openai:small', '[0,0,0.40820312,0,0,0,0,0,0.81640625,0,0,0.40820312,0,0,0,0]', '\x');
INSERT INTO writer.erased_users VALUES
	('01a2e21f-8532-7021-84ec-0e9052f66592');
INSERT INTO writer.jobs VALUES
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 8, '01a2e21f-82ff-75d6-bcca-ff8c6d1841c8', 6, NULL, '{[1,7),[8,9)}', false, 1, 0, false, '2027-01-04 19:14:05.746391+00', '2027-01-04 19:19:05.76183+00', NULL, '{"traceparent": "00-fe76f224649dcd8a39109861ba3491ef-15b9958b9237e5ad-02"}', '{"user_id":"01a2e21f-7ca9-75d1-b155-de952d4f7925","story_id":"01a2e21f-82ff-75d6-bcca-ff8bb6450779","timeline":{"id":"01a2e21f-82ff-75d6-bcca-ff8c6d1841c8","live":[[1,9]],"version":2},"window":8,"first_window":8,"after":null,"messages":[{"number":1,"position":1,"role":"assistant","text":"Mind the third stair, Owen.","at":"2027-01-04T19:14:05.698278Z"},{"number":2,"position":2,"role":"user","text":"The storm took the roof off the boathouse. FACT roof=gone","at":"2027-01-04T19:14:05.705338Z"},{"number":3,"position":3,"role":"user","text":"Rain.","at":"2027-01-04T19:14:05.705347Z"},{"number":4,"position":4,"role":"user","text":"Wind.","at":"2027-01-04T19:14:05.705353Z"},{"number":5,"position":5,"role":"user","text":"Hail.","at":"2027-01-04T19:14:05.705359Z"},{"number":6,"position":6,"role":"user","text":"Calm.","at":"2027-01-04T19:14:05.705364Z"}],"style":{"user_name":"Owen","character_name":"Tamsin","time_zone":"UTC","characters_per_turn":35,"guideline":"","model":null,"price_reason":null},"bulk":false,"asked_at":"2027-01-04T19:14:05.708037Z"}');
INSERT INTO writer.migrations VALUES
	('0001_runtime.sql', '2027-01-04 19:13:55.359339+00'),
	('0001_writer.sql', '2027-01-04 19:13:55.359339+00');
INSERT INTO writer.model_calls VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:04.999476+00', 698, 126, 'openai:pro'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:05.157215+00', 683, 125, 'openai:pro'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:05.251591+00', 656, 111, 'openai:pro'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:05.359586+00', 690, 114, 'openai:pro'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '2027-01-04 19:14:05.481187+00', 623, 44, 'openai:pro'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '2027-01-04 19:14:05.884596+00', 1173, 60, 'openai:fake'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '2027-01-04 19:14:05.91265+00', 1166, 44, 'openai:fake'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '2027-01-04 19:14:05.91265+00', 216, 7, 'openai:fake'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '2027-01-04 19:14:06.513395+00', 939, 74, 'openai:fake'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '2027-01-04 19:14:06.640759+00', 993, 62, 'openai:fake'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '2027-01-04 19:14:06.776876+00', 939, 74, 'openai:fake'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '2027-01-04 19:14:06.903247+00', 993, 62, 'openai:fake'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '2027-01-04 19:14:07.164151+00', 578, 58, 'openai:pro'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '2027-01-04 19:14:10.112019+00', 578, 58, 'openai:pro');
INSERT INTO writer.outbox VALUES
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9428-724a-91aa-0d38482103c8', 'gem-release', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","hold_id":"01a2e21f-8709-7562-b830-66e475378f45"}', '{"traceparent": "00-5c7a30bdcde16864d82cff40162cb92b-70784107ec434c26-02"}', NULL, '{}', '2027-01-04 19:14:10.087417+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9441-71f8-b5c1-094853c8fae4', 'summary-billed', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-86ea-736b-a4de-cf1c70a10e6f","window":7,"hold_id":"01a2e21f-942f-7300-898b-1b61719c2346","reason":"summary_pro","quantity":1,"amount":3}', '{"traceparent": "00-5c7a30bdcde16864d82cff40162cb92b-9d9e27838a56d853-02"}', NULL, '{}', '2027-01-04 19:14:10.112019+00'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-9444-71cf-97dd-577c65052bd4', 'memory-revised', '{"user_id":"01a2e21f-85c5-72a8-9677-e1ac4f221d22","story_id":"01a2e21f-86ea-736b-a4de-cf1c70a10e6f","batch":7,"edition":0,"sources":[[1,6],[7,8]],"revisions":[{"id":"01a2e21f-943d-76ce-a9f6-1ec9ec5ee2b3","batch":7,"key":"detail:7","kind":"detail","position":5,"sources":[[1,6],[7,8]],"text":"They talked:","retired":false,"importance":5,"status":null,"due":null,"turns":5,"by_hand":false,"pinned":false,"anchor":[],"mutes":[]},{"id":"01a2e21f-943d-76ce-a9f6-1eca0a2606d6","batch":7,"key":"fact:boat","kind":"fact","position":5,"sources":[[1,6],[7,8]],"text":"boat is unsent","retired":false,"importance":5,"status":null,"due":null,"turns":0,"by_hand":false,"pinned":false,"anchor":[],"mutes":[]}],"tags":[],"affinity_change":0,"interim":false}', '{"traceparent": "00-5c7a30bdcde16864d82cff40162cb92b-9d9e27838a56d853-02"}', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '{[1,6),[7,8)}', '2027-01-04 19:14:10.112019+00');
INSERT INTO writer.purges VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '{[6,7),[10,11),[13,14),[16,17)}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '{[58,59)}');
INSERT INTO writer.revisions VALUES
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e2-76b7-8d60-fadc9e8141ad', 'detail:13', 'detail', 11, 5, '{[1,6),[7,10),[11,12),[17,19)}', '{}', false, '{"id": "01a2e21f-80e2-76b7-8d60-fadc9e8141ad", "key": "detail:13", "kind": "detail", "text": "They talked: #1", "batch": 18, "turns": 4, "sources": [[1, 6], [7, 10], [11, 12], [17, 19]], "position": 11, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e2-76b7-8d60-fadd0a12a37b', 'profile:job', 'profile', 11, NULL, '{[1,6),[7,10),[11,12),[17,19)}', '{}', false, '{"id": "01a2e21f-80e2-76b7-8d60-fadd0a12a37b", "key": "profile:job", "kind": "profile", "text": "job is 사진가", "batch": 18, "sources": [[1, 6], [7, 10], [11, 12], [17, 19]], "position": 11}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e3-704c-95f2-a717ff9a9965', 'speech:tone', 'speech', 11, NULL, '{[1,6),[7,10),[11,12),[17,19)}', '{}', false, '{"id": "01a2e21f-80e3-704c-95f2-a717ff9a9965", "key": "speech:tone", "kind": "speech", "text": "tone is 반말", "batch": 18, "sources": [[1, 6], [7, 10], [11, 12], [17, 19]], "position": 11}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e3-704c-95f2-a7187aabe510', 'fact:cat', 'fact', 11, 5, '{[1,6),[7,10),[11,12),[17,19)}', '{}', false, '{"id": "01a2e21f-80e3-704c-95f2-a7187aabe510", "key": "fact:cat", "kind": "fact", "text": "cat is 보리", "batch": 18, "sources": [[1, 6], [7, 10], [11, 12], [17, 19]], "position": 11, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e3-704c-95f2-a719514d8fa0', 'fact:home', 'fact', 11, 5, '{[1,6),[7,10),[11,12),[17,19)}', '{}', false, '{"id": "01a2e21f-80e3-704c-95f2-a719514d8fa0", "key": "fact:home", "kind": "fact", "text": "home is 통영", "batch": 18, "sources": [[1, 6], [7, 10], [11, 12], [17, 19]], "position": 11, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 18, '01a2e21f-80e3-704c-95f2-a71a7e29c75c', 'promise:lighthouse', 'promise', 11, NULL, '{[1,6),[7,10),[11,12),[17,19)}', '{}', false, '{"id": "01a2e21f-80e3-704c-95f2-a71a7e29c75c", "due": "2027-01-09", "key": "promise:lighthouse", "kind": "promise", "text": "lighthouse is 토요일", "batch": 18, "status": "pending", "sources": [[1, 6], [7, 10], [11, 12], [17, 19]], "position": 11}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8140-7200-845e-4bd956b561fc', 'detail:13', 'detail', 9, 5, '{[1,6),[7,10),[19,20)}', '{}', false, '{"id": "01a2e21f-8140-7200-845e-4bd956b561fc", "key": "detail:13", "kind": "detail", "text": "They talked: #1", "batch": 19, "turns": 3, "sources": [[1, 6], [7, 10], [19, 20]], "position": 9, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8140-7200-845e-4bda6fe062ad', 'profile:job', 'profile', 9, NULL, '{[1,6),[7,10),[19,20)}', '{}', false, '{"id": "01a2e21f-8140-7200-845e-4bda6fe062ad", "key": "profile:job", "kind": "profile", "text": "job is 사진가", "batch": 19, "sources": [[1, 6], [7, 10], [19, 20]], "position": 9}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8140-7200-845e-4bdbf8456fbf', 'speech:tone', 'speech', 9, NULL, '{[1,6),[7,10),[19,20)}', '{}', false, '{"id": "01a2e21f-8140-7200-845e-4bdbf8456fbf", "key": "speech:tone", "kind": "speech", "text": "tone is 반말", "batch": 19, "sources": [[1, 6], [7, 10], [19, 20]], "position": 9}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8141-73e4-9a82-0d2c3eb1198e', 'fact:cat', 'fact', 9, 5, '{[1,6),[7,10),[19,20)}', '{}', false, '{"id": "01a2e21f-8141-73e4-9a82-0d2c3eb1198e", "key": "fact:cat", "kind": "fact", "text": "cat is 보리", "batch": 19, "sources": [[1, 6], [7, 10], [19, 20]], "position": 9, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 19, '01a2e21f-8141-73e4-9a82-0d2df9e7e6c3', 'promise:lighthouse', 'promise', 9, NULL, '{[1,6),[7,10),[19,20)}', '{}', false, '{"id": "01a2e21f-8141-73e4-9a82-0d2df9e7e6c3", "due": "2027-01-09", "key": "promise:lighthouse", "kind": "promise", "text": "lighthouse is 토요일", "batch": 19, "status": "pending", "sources": [[1, 6], [7, 10], [19, 20]], "position": 9}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-3027380a1350', 'detail:26', 'detail', 20, 5, '{[12,13),[14,16),[21,25),[26,27)}', '{}', false, '{"id": "01a2e21f-81ad-72a0-a10a-3027380a1350", "key": "detail:26", "kind": "detail", "text": "They talked: #2", "batch": 26, "turns": 5, "sources": [[12, 13], [14, 16], [21, 25], [26, 27]], "position": 20, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-3028ddc66ff5', 'fact:wrist', 'fact', 20, 5, '{[12,13),[14,16),[21,25),[26,27)}', '{}', false, '{"id": "01a2e21f-81ad-72a0-a10a-3028ddc66ff5", "key": "fact:wrist", "kind": "fact", "text": "wrist is 골절", "batch": 26, "sources": [[12, 13], [14, 16], [21, 25], [26, 27]], "position": 20, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-302933767eb4', 'fact:drink', 'fact', 20, 5, '{[12,13),[14,16),[21,25),[26,27)}', '{}', false, '{"id": "01a2e21f-81ad-72a0-a10a-302933767eb4", "key": "fact:drink", "kind": "fact", "text": "drink is 커피", "batch": 26, "sources": [[12, 13], [14, 16], [21, 25], [26, 27]], "position": 20, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-302a2922900e', 'fact:allergy', 'fact', 20, 5, '{[12,13),[14,16),[21,25),[26,27)}', '{}', false, '{"id": "01a2e21f-81ad-72a0-a10a-302a2922900e", "key": "fact:allergy", "kind": "fact", "text": "allergy is 복숭아", "batch": 26, "sources": [[12, 13], [14, 16], [21, 25], [26, 27]], "position": 20, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-302bc5751f4a', 'fact:hand', 'fact', 20, 5, '{[12,13),[14,16),[21,25),[26,27)}', '{}', false, '{"id": "01a2e21f-81ad-72a0-a10a-302bc5751f4a", "key": "fact:hand", "kind": "fact", "text": "hand is 왼손", "batch": 26, "sources": [[12, 13], [14, 16], [21, 25], [26, 27]], "position": 20, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 26, '01a2e21f-81ad-72a0-a10a-302c976919ce', 'turning_point:26_첫고백', 'turning_point', 20, 9, '{[12,13),[14,16),[21,25),[26,27)}', '{}', false, '{"id": "01a2e21f-81ad-72a0-a10a-302c976919ce", "key": "turning_point:26_첫고백", "kind": "turning_point", "text": "첫고백", "batch": 26, "sources": [[12, 13], [14, 16], [21, 25], [26, 27]], "position": 20, "importance": 9}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 29, '01a2e21f-820d-736d-b4b7-8516f16f9092', 'fact:drink', 'fact', 22, 8, '{[29,30)}', '{[12,13),[14,16),[21,25),[26,27)}', false, '{"id": "01a2e21f-820d-736d-b4b7-8516f16f9092", "key": "fact:drink", "kind": "fact", "text": "이제는 유자차만 마신다.", "batch": 29, "mutes": [[12, 13], [14, 16], [21, 25], [26, 27]], "anchor": [[12, 13], [14, 16], [21, 25], [26, 27]], "by_hand": true, "sources": [[29, 30]], "position": 22, "importance": 8}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 54, '01a2e21f-83cf-74d2-919f-15132d443c29', 'detail:54', 'detail', 51, 5, '{[27,52),[54,55)}', '{}', false, '{"id": "01a2e21f-83cf-74d2-919f-15132d443c29", "key": "detail:54", "kind": "detail", "text": "They talked:", "batch": 54, "turns": 25, "sources": [[27, 52], [54, 55]], "position": 51, "importance": 5}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 54, '01a2e21f-83d7-7282-91ad-e6a4efbc9d7f', 'episode:54_0', 'episode', 51, 5, '{[1,52),[53,55)}', '{}', false, '{"id": "01a2e21f-83d7-7282-91ad-e6a4efbc9d7f", "key": "episode:54_0", "kind": "episode", "text": "Retold: #3", "batch": 54, "turns": 50, "sources": [[1, 52], [53, 55]], "position": 51, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 8, '01a2e21f-862f-76b1-b808-090910975918', 'detail:8', 'detail', 6, 5, '{[1,7),[8,9)}', '{}', false, '{"id": "01a2e21f-862f-76b1-b808-090910975918", "key": "detail:8", "kind": "detail", "text": "They talked:", "batch": 8, "turns": 5, "sources": [[1, 7], [8, 9]], "position": 6, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 8, '01a2e21f-862f-76b1-b808-090a68db8182', 'fact:diary', 'fact', 6, 5, '{[1,7),[8,9)}', '{}', false, '{"id": "01a2e21f-862f-76b1-b808-090a68db8182", "key": "fact:diary", "kind": "fact", "text": "diary is 비밀일기-queued", "batch": 8, "sources": [[1, 7], [8, 9]], "position": 6, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', 8, '01a2e21f-862f-76b1-b808-090b94c18bf8', 'fact:fruit', 'fact', 6, 5, '{[1,7),[8,9)}', '{}', false, '{"id": "01a2e21f-862f-76b1-b808-090b94c18bf8", "key": "fact:fruit", "kind": "fact", "text": "fruit is 귤", "batch": 8, "sources": [[1, 7], [8, 9]], "position": 6, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 8, '01a2e21f-8737-71ed-a564-7b3a65fcf180', 'detail:8', 'detail', 6, 5, '{[1,7),[8,9)}', '{}', false, '{"id": "01a2e21f-8737-71ed-a564-7b3a65fcf180", "key": "detail:8", "kind": "detail", "text": "They talked:", "batch": 8, "turns": 5, "sources": [[1, 7], [8, 9]], "position": 6, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 8, '01a2e21f-8737-71ed-a564-7b3b0942e2e8', 'fact:diary', 'fact', 6, 5, '{[1,7),[8,9)}', '{}', false, '{"id": "01a2e21f-8737-71ed-a564-7b3b0942e2e8", "key": "fact:diary", "kind": "fact", "text": "diary is 비밀일기-unsent", "batch": 8, "sources": [[1, 7], [8, 9]], "position": 6, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', 8, '01a2e21f-8737-71ed-a564-7b3c4cdf56e1', 'fact:fruit', 'fact', 6, 5, '{[1,7),[8,9)}', '{}', false, '{"id": "01a2e21f-8737-71ed-a564-7b3c4cdf56e1", "key": "fact:fruit", "kind": "fact", "text": "fruit is 귤", "batch": 8, "sources": [[1, 7], [8, 9]], "position": 6, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 27, '01a2e21f-81f2-7105-a3d6-95a86c0c9721', 'fact:cat', 'fact', 22, NULL, '{[27,28)}', '{[1,6),[7,10),[11,12),[17,19)}', false, '{"id": "01a2e21f-81f2-7105-a3d6-95a86c0c9721", "key": "fact:cat", "kind": "fact", "batch": 27, "anchor": [[1, 6], [7, 10], [11, 12], [17, 19]], "pinned": true, "by_hand": true, "sources": [[27, 28]], "position": 22}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 28, '01a2e21f-8225-7779-a548-80b0d2a91bef', 'detail:28', 'detail', 21, 5, '{[25,26),[28,29)}', '{}', false, '{"id": "01a2e21f-8225-7779-a548-80b0d2a91bef", "key": "detail:28", "kind": "detail", "text": "They talked:", "batch": 28, "turns": 1, "sources": [[25, 26], [28, 29]], "position": 21, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 30, '01a2e21f-8232-713d-9ff5-f552bc24418f', 'fact:hand', 'fact', 22, NULL, '{[30,31)}', '{[12,13),[14,16),[21,25),[26,27)}', false, '{"id": "01a2e21f-8232-713d-9ff5-f552bc24418f", "key": "fact:hand", "kind": "fact", "batch": 30, "mutes": [[12, 13], [14, 16], [21, 25], [26, 27]], "anchor": [[12, 13], [14, 16], [21, 25], [26, 27]], "by_hand": true, "retired": true, "sources": [[30, 31]], "position": 22}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 32, '01a2e21f-8266-770c-b8ed-ff764f9a0c6e', 'promise:befaf85e4263', 'promise', 22, 8, '{[32,33)}', '{}', false, '{"id": "01a2e21f-8266-770c-b8ed-ff764f9a0c6e", "due": "2031-03-01", "key": "promise:befaf85e4263", "kind": "promise", "text": "빌린 시집 돌려주기", "batch": 32, "status": "pending", "by_hand": true, "sources": [[32, 33]], "position": 22, "importance": 8}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 53, '01a2e21f-83ba-728d-bf24-94cea79fb1a0', 'detail:53', 'detail', 26, 5, '{[1,27),[53,54)}', '{}', false, '{"id": "01a2e21f-83ba-728d-bf24-94cea79fb1a0", "key": "detail:53", "kind": "detail", "text": "They talked: #3", "batch": 53, "turns": 25, "sources": [[1, 27], [53, 54]], "position": 26, "importance": 5}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', 53, '01a2e21f-83ba-728d-bf24-94cffd9c57d1', 'fact:sister', 'fact', 26, 5, '{[1,27),[53,54)}', '{}', false, '{"id": "01a2e21f-83ba-728d-bf24-94cffd9c57d1", "key": "fact:sister", "kind": "fact", "text": "sister is Imogen", "batch": 53, "sources": [[1, 27], [53, 54]], "position": 26, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 7, '01a2e21f-88b8-71b4-a833-00cfe135fc8c', 'detail:7', 'detail', 5, 5, '{[1,6),[7,8)}', '{}', false, '{"id": "01a2e21f-88b8-71b4-a833-00cfe135fc8c", "key": "detail:7", "kind": "detail", "text": "They talked:", "batch": 7, "turns": 5, "sources": [[1, 6], [7, 8]], "position": 5, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', 7, '01a2e21f-88b8-71b4-a833-00d0271e77a3', 'fact:boat', 'fact', 5, 5, '{[1,6),[7,8)}', '{}', false, '{"id": "01a2e21f-88b8-71b4-a833-00d0271e77a3", "key": "fact:boat", "kind": "fact", "text": "boat is queued", "batch": 7, "sources": [[1, 6], [7, 8]], "position": 5, "importance": 5}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', 31, '01a2e21f-8250-7741-a540-ce29fda69344', 'fact:2e9de9b2ab0b', 'fact', 22, 8, '{[31,32)}', '{}', false, '{"id": "01a2e21f-8250-7741-a540-ce29fda69344", "key": "fact:2e9de9b2ab0b", "kind": "fact", "text": "필름 카메라는 할아버지의 유품이다.", "batch": 31, "by_hand": true, "sources": [[31, 32]], "position": 22, "importance": 8}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 7, '01a2e21f-82c2-76aa-acf3-0d6119e35bd2', 'detail:hand-7', 'detail', 2, 8, '{[1,3),[7,8)}', '{}', false, '{"id": "01a2e21f-82c2-76aa-acf3-0d6119e35bd2", "key": "detail:hand-7", "kind": "detail", "text": "서린이 자전거를 고쳐 주었다.", "batch": 7, "pinned": true, "by_hand": true, "sources": [[1, 3], [7, 8]], "position": 2, "importance": 8}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', 8, '01a2e21f-82c2-76aa-acf3-0d62013aa082', 'detail:hand-8', 'detail', 4, 8, '{[3,5),[8,9)}', '{}', false, '{"id": "01a2e21f-82c2-76aa-acf3-0d62013aa082", "key": "detail:hand-8", "kind": "detail", "text": "호떡을 사기로 했다.", "batch": 8, "by_hand": true, "sources": [[3, 5], [8, 9]], "position": 4, "importance": 8}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', 8, '01a2e21f-833f-774c-bae3-4ce8f6236687', 'detail:8', 'detail', 6, 5, '{[1,7),[8,9)}', '{}', true, '{"id": "01a2e21f-833f-774c-bae3-4ce8f6236687", "key": "detail:8", "kind": "detail", "text": "Tamsin: “Mind the third stair, Owen.” Owen: “The storm took the roof off the boathouse.” Owen: “FACT roof=gone” Owen: “Rain.” Owen: “Wind.” Owen: “Hail.” Owen: “Calm.”", "batch": 8, "turns": 5, "sources": [[1, 7], [8, 9]], "position": 6, "importance": 5}'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 9, '01a2e21f-86af-77e2-bafb-a4616d1ebb48', 'detail:9', 'detail', 7, 5, '{[1,8),[9,10)}', '{}', false, '{"id": "01a2e21f-86af-77e2-bafb-a4616d1ebb48", "key": "detail:9", "kind": "detail", "text": "They talked:", "batch": 9, "turns": 5, "sources": [[1, 8], [9, 10]], "position": 7, "importance": 5}'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', 9, '01a2e21f-86af-77e2-bafb-a46286dfbd60', 'fact:address', 'fact', 7, 5, '{[1,8),[9,10)}', '{}', false, '{"id": "01a2e21f-86af-77e2-bafb-a46286dfbd60", "key": "fact:address", "kind": "fact", "text": "address is Wharfside-queued", "batch": 9, "sources": [[1, 8], [9, 10]], "position": 7, "importance": 5}'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 9, '01a2e21f-87b5-7312-a1be-d03e38f259ef', 'detail:9', 'detail', 7, 5, '{[1,8),[9,10)}', '{}', false, '{"id": "01a2e21f-87b5-7312-a1be-d03e38f259ef", "key": "detail:9", "kind": "detail", "text": "They talked:", "batch": 9, "turns": 5, "sources": [[1, 8], [9, 10]], "position": 7, "importance": 5}'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', 9, '01a2e21f-87b5-7312-a1be-d03fb5853538', 'fact:address', 'fact', 7, 5, '{[1,8),[9,10)}', '{}', false, '{"id": "01a2e21f-87b5-7312-a1be-d03fb5853538", "key": "fact:address", "kind": "fact", "text": "address is Wharfside-unsent", "batch": 9, "sources": [[1, 8], [9, 10]], "position": 7, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 7, '01a2e21f-943d-76ce-a9f6-1ec9ec5ee2b3', 'detail:7', 'detail', 5, 5, '{[1,6),[7,8)}', '{}', false, '{"id": "01a2e21f-943d-76ce-a9f6-1ec9ec5ee2b3", "key": "detail:7", "kind": "detail", "text": "They talked:", "batch": 7, "turns": 5, "sources": [[1, 6], [7, 8]], "position": 5, "importance": 5}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', 7, '01a2e21f-943d-76ce-a9f6-1eca0a2606d6', 'fact:boat', 'fact', 5, 5, '{[1,6),[7,8)}', '{}', false, '{"id": "01a2e21f-943d-76ce-a9f6-1eca0a2606d6", "key": "fact:boat", "kind": "fact", "text": "boat is unsent", "batch": 7, "sources": [[1, 6], [7, 8]], "position": 5, "importance": 5}');
INSERT INTO writer.service_token VALUES
	('WxqpllSMbuaqRWlT_i4u1w4UmHX-z58XAXhS9qSu4KI');
INSERT INTO writer.stories VALUES
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae941824a04e', '{[1,7),[8,9)}', '{}'),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd53e962d3f4', '{[1,8),[9,10)}', '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '{[1,6),[7,8)}', '{}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '{[1,6),[7,8)}', '{}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f8416163d2', '{[1,16),[17,20),[21,33)}', '{[6,7),[10,11),[13,14),[16,17)}'),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-245615047b73', '{[7,9)}', '{}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '{[1,7),[8,9)}', '{}'),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '{[1,52),[53,55)}', '{[58,59)}'),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735cd4162d62', '{[1,7),[8,9)}', '{}'),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e5263bc44e', '{[1,8),[9,10)}', '{}');
INSERT INTO writer.timelines VALUES
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-85d9-718a-b697-ea70207cf678', '01a2e21f-85d9-718a-b697-ea6f770b75ad', '{[1,8)}', 2, 0, NULL, NULL, NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-811c-72d8-904e-950dce811714', '01a2e21f-7e26-717b-8eba-30f8416163d2', '{[1,6),[7,10),[19,20)}', 14, 0, NULL, NULL, NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-82ff-75d6-bcca-ff8c6d1841c8', '01a2e21f-82ff-75d6-bcca-ff8bb6450779', '{[1,9)}', 2, 0, 2, '2027-01-04 19:19:05.76183+00', NULL),
	('01a2e21f-7ca9-75d1-b155-de952d4f7925', '01a2e21f-8373-77ed-8a98-fa3c3af0b19c', '01a2e21f-8373-77ed-8a98-fa3b14fb60eb', '{[1,55)}', 2, 0, NULL, NULL, NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-7e26-717b-8eba-30f95a84c0c1', '01a2e21f-7e26-717b-8eba-30f8416163d2', '{[1,6),[7,10),[11,13),[14,16),[17,19),[21,33)}', 21, 5, NULL, NULL, NULL),
	('01a2e21f-7ca2-70a8-9a98-dc53c44ad898', '01a2e21f-82a1-73ba-9708-2457923cc130', '01a2e21f-82a1-73ba-9708-245615047b73', '{[1,9)}', 2, 1, NULL, NULL, NULL),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-86ea-736b-a4de-cf1d1126a658', '01a2e21f-86ea-736b-a4de-cf1c70a10e6f', '{[1,8)}', 2, 0, NULL, NULL, NULL),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-860e-721e-9c0e-735dc04a643c', '01a2e21f-860e-721e-9c0e-735cd4162d62', '{[1,9)}', 2, 0, NULL, NULL, NULL),
	('01a2e21f-8664-75c2-9da9-61b5df872390', '01a2e21f-8672-705d-990b-13e625bb23ed', '01a2e21f-8672-705d-990b-13e5263bc44e', '{[1,10)}', 3, 0, NULL, NULL, NULL),
	('01a2e21f-85c5-72a8-9677-e1ac4f221d22', '01a2e21f-8715-7648-b767-ae9504cf3efc', '01a2e21f-8715-7648-b767-ae941824a04e', '{[1,9)}', 2, 0, NULL, NULL, NULL),
	('01a2e21f-876a-77ed-8658-b52d2c9ae749', '01a2e21f-8778-70a5-b224-cd5446d8376f', '01a2e21f-8778-70a5-b224-cd53e962d3f4', '{[1,10)}', 3, 0, NULL, NULL, NULL);
SELECT pg_catalog.setval('ledger.price_changes_number_seq', 11, true);
ALTER TABLE ONLY gateway.allowances
    ADD CONSTRAINT allowances_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY gateway.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY gateway.avatars
    ADD CONSTRAINT avatars_pkey PRIMARY KEY (character_id);
ALTER TABLE ONLY gateway.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (user_id, story_id, number);
ALTER TABLE ONLY gateway.cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (character_id);
ALTER TABLE ONLY gateway.characters
    ADD CONSTRAINT characters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gateway.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (user_id, hold_id);
ALTER TABLE ONLY gateway.chat_headers
    ADD CONSTRAINT chat_headers_pkey PRIMARY KEY (user_id, conversation_id);
ALTER TABLE ONLY gateway.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.erased_users
    ADD CONSTRAINT erased_users_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY gateway.generations
    ADD CONSTRAINT generations_pkey PRIMARY KEY (user_id, conversation_id);
ALTER TABLE ONLY gateway.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (user_id, key);
ALTER TABLE ONLY gateway.known_prices
    ADD CONSTRAINT known_prices_pkey PRIMARY KEY (reason);
ALTER TABLE ONLY gateway.logins
    ADD CONSTRAINT logins_login_key UNIQUE (login);
ALTER TABLE ONLY gateway.logins
    ADD CONSTRAINT logins_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY gateway.lorebooks
    ADD CONSTRAINT lorebooks_pkey PRIMARY KEY (character_id);
ALTER TABLE ONLY gateway.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY gateway.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.personas
    ADD CONSTRAINT personas_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.places
    ADD CONSTRAINT places_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (user_id, story_id);
ALTER TABLE ONLY gateway.retractions
    ADD CONSTRAINT retractions_pkey PRIMARY KEY (user_id, story_id);
ALTER TABLE ONLY gateway.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (user_id, story_id, batch, id);
ALTER TABLE ONLY gateway.selections
    ADD CONSTRAINT selections_pkey PRIMARY KEY (user_id, story_id, id);
ALTER TABLE ONLY gateway.service_token
    ADD CONSTRAINT service_token_pkey PRIMARY KEY (token);
ALTER TABLE ONLY gateway.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (user_id, character_id);
ALTER TABLE ONLY gateway.starters_added
    ADD CONSTRAINT starters_added_pkey PRIMARY KEY (file);
ALTER TABLE ONLY gateway.stories
    ADD CONSTRAINT stories_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.subjects
    ADD CONSTRAINT subjects_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY gateway.subjects
    ADD CONSTRAINT subjects_user_id_key UNIQUE (user_id);
ALTER TABLE ONLY gateway.summary_models
    ADD CONSTRAINT summary_models_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gateway.timelines
    ADD CONSTRAINT timelines_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY gateway.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gateway.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY ledger.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY ledger.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (user_id, number);
ALTER TABLE ONLY ledger.erased_users
    ADD CONSTRAINT erased_users_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY ledger.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY ledger.lots
    ADD CONSTRAINT lots_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY ledger.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY ledger.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY ledger.price_changes
    ADD CONSTRAINT price_changes_pkey PRIMARY KEY (number);
ALTER TABLE ONLY ledger.prices
    ADD CONSTRAINT prices_pkey PRIMARY KEY (reason);
ALTER TABLE ONLY ledger.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (user_id, story_id);
ALTER TABLE ONLY ledger.receipts
    ADD CONSTRAINT receipts_key_key UNIQUE (key);
ALTER TABLE ONLY ledger.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (user_id, key);
ALTER TABLE ONLY ledger.remarks
    ADD CONSTRAINT remarks_pkey PRIMARY KEY (user_id, number);
ALTER TABLE ONLY ledger.service_token
    ADD CONSTRAINT service_token_pkey PRIMARY KEY (token);
ALTER TABLE ONLY ledger.wallets
    ADD CONSTRAINT wallets_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY retriever.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (user_id, story_id, batch);
ALTER TABLE ONLY retriever.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY retriever.erased_users
    ADD CONSTRAINT erased_users_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY retriever.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (user_id, story_id, number);
ALTER TABLE ONLY retriever.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY retriever.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY retriever.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (user_id, story_id);
ALTER TABLE ONLY retriever.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (user_id, story_id, batch, id);
ALTER TABLE ONLY retriever.service_token
    ADD CONSTRAINT service_token_pkey PRIMARY KEY (token);
ALTER TABLE ONLY retriever.stories
    ADD CONSTRAINT stories_pkey PRIMARY KEY (user_id, story_id);
ALTER TABLE ONLY retriever.vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (user_id, story_id, number);
ALTER TABLE ONLY writer.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY writer.erased_users
    ADD CONSTRAINT erased_users_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY writer.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (user_id, story_id, number);
ALTER TABLE ONLY writer.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY writer.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY writer.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (user_id, story_id);
ALTER TABLE ONLY writer.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (user_id, story_id, batch, id);
ALTER TABLE ONLY writer.service_token
    ADD CONSTRAINT service_token_pkey PRIMARY KEY (token);
ALTER TABLE ONLY writer.stories
    ADD CONSTRAINT stories_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY writer.timelines
    ADD CONSTRAINT timelines_pkey PRIMARY KEY (user_id, id);
CREATE INDEX batches_by_stamp ON gateway.batches USING btree (user_id, story_id, stamp) WHERE (stamp IS NOT NULL);
CREATE INDEX batches_unanswered_edits ON gateway.batches USING btree (at) WHERE ((edition IS NULL) AND isempty(messages));
CREATE INDEX batches_waiting ON gateway.batches USING btree (user_id, story_id, "position") WHERE (stamp IS NULL);
CREATE INDEX characters_of_user ON gateway.characters USING btree (user_id);
CREATE INDEX characters_published ON gateway.characters USING btree (featured, id) WHERE published;
CREATE INDEX conversations_of_character ON gateway.conversations USING btree (user_id, character_id);
CREATE INDEX conversations_of_timeline ON gateway.conversations USING btree (user_id, timeline_id);
CREATE INDEX dead_letters_newest ON gateway.dead_letters USING btree (id);
CREATE INDEX generations_active_of_user ON gateway.generations USING btree (user_id) WHERE (state = 'active'::text);
CREATE INDEX generations_detached ON gateway.generations USING btree (id) WHERE (attached_to IS NULL);
CREATE INDEX idempotency_keys_oldest ON gateway.idempotency_keys USING btree (created_at);
CREATE INDEX messages_by_fingerprint ON gateway.messages USING btree (user_id, gateway.fingerprint(text), id);
CREATE INDEX messages_by_number ON gateway.messages USING btree (user_id, story_id, number);
CREATE UNIQUE INDEX messages_in_order ON gateway.messages USING btree (user_id, conversation_id, "position");
CREATE INDEX messages_unsealed ON gateway.messages USING btree (user_id, story_id) WHERE ((number IS NULL) AND (NOT hidden));
CREATE INDEX model_calls_by_time ON gateway.model_calls USING brin (at);
CREATE INDEX model_calls_of_user ON gateway.model_calls USING btree (user_id);
CREATE INDEX outbox_oldest ON gateway.outbox USING btree (id);
CREATE INDEX revisions_anchored ON gateway.revisions USING btree (user_id, story_id) WHERE (NOT isempty(anchor));
CREATE INDEX timelines_of_story ON gateway.timelines USING btree (user_id, story_id);
CREATE INDEX tokens_expiring ON gateway.tokens USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX dead_letters_newest ON ledger.dead_letters USING btree (id);
CREATE INDEX entries_by_time ON ledger.entries USING brin (at) WITH (autosummarize='on');
CREATE INDEX holds_open ON ledger.holds USING btree (user_id, expires_at) WHERE (state = 'open'::text);
CREATE INDEX lots_by_expiry ON ledger.lots USING btree (expires_at) WHERE (live AND (expires_at IS NOT NULL));
CREATE INDEX lots_in_place_of_expired ON ledger.lots USING btree (user_id, grant_id) WHERE (grant_id <> id);
CREATE INDEX lots_in_spending_order ON ledger.lots USING btree (user_id, kind, expires_at, id) WHERE live;
CREATE INDEX outbox_oldest ON ledger.outbox USING btree (id);
CREATE INDEX batches_since ON retriever.batches USING btree (user_id, story_id, version) WHERE (version > 0);
CREATE INDEX dead_letters_newest ON retriever.dead_letters USING btree (id);
CREATE INDEX messages_since ON retriever.messages USING btree (user_id, story_id, version) WHERE (version > 0);
CREATE INDEX outbox_oldest ON retriever.outbox USING btree (id);
CREATE INDEX stories_waiting ON retriever.stories USING btree (backlog) WHERE (backlog > 0);
CREATE INDEX vectors_since ON retriever.vectors USING btree (user_id, story_id, version) WHERE (version > 0);
CREATE INDEX dead_letters_newest ON writer.dead_letters USING btree (id);
CREATE INDEX jobs_in_order ON writer.jobs USING btree (user_id, timeline_id, redo_at NULLS FIRST, "position");
CREATE INDEX jobs_waiting ON writer.jobs USING btree (user_id, story_id, after) WHERE (after IS NOT NULL);
CREATE INDEX model_calls_by_time ON writer.model_calls USING brin (at);
CREATE INDEX model_calls_of_user ON writer.model_calls USING btree (user_id);
CREATE INDEX outbox_oldest ON writer.outbox USING btree (id);
CREATE INDEX revisions_by_key ON writer.revisions USING btree (user_id, story_id, key);
CREATE INDEX revisions_by_kind ON writer.revisions USING btree (user_id, story_id, kind, "position");
CREATE INDEX timelines_due ON writer.timelines USING btree (priority, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX timelines_of_story ON writer.timelines USING btree (user_id, story_id);
CREATE TRIGGER deleted AFTER DELETE ON gateway.messages REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION gateway.note_deletions();
CREATE TRIGGER edited AFTER UPDATE OF text ON gateway.messages FOR EACH ROW WHEN (((old.text <> new.text) AND (old.selected = new.selected))) EXECUTE FUNCTION gateway.note_edit();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.entries FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger.price_changes FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
CREATE TRIGGER audited AFTER INSERT OR UPDATE ON ledger.prices FOR EACH ROW EXECUTE FUNCTION ledger.record_price_change();
CREATE TRIGGER never_rewritten BEFORE UPDATE ON ledger.remarks FOR EACH STATEMENT EXECUTE FUNCTION ledger.refuse_change();
ALTER TABLE ONLY gateway.avatars
    ADD CONSTRAINT avatars_character_id_fkey FOREIGN KEY (character_id) REFERENCES gateway.characters(id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.cards
    ADD CONSTRAINT cards_character_id_fkey FOREIGN KEY (character_id) REFERENCES gateway.characters(id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.characters
    ADD CONSTRAINT characters_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.chat_headers
    ADD CONSTRAINT chat_headers_user_id_conversation_id_fkey FOREIGN KEY (user_id, conversation_id) REFERENCES gateway.conversations(user_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.conversations
    ADD CONSTRAINT conversations_user_id_timeline_id_fkey FOREIGN KEY (user_id, timeline_id) REFERENCES gateway.timelines(user_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.generations
    ADD CONSTRAINT generations_user_id_attached_to_fkey FOREIGN KEY (user_id, attached_to) REFERENCES gateway.conversations(user_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.generations
    ADD CONSTRAINT generations_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.logins
    ADD CONSTRAINT logins_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.lorebooks
    ADD CONSTRAINT lorebooks_character_id_fkey FOREIGN KEY (character_id) REFERENCES gateway.characters(id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.personas
    ADD CONSTRAINT personas_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.retractions
    ADD CONSTRAINT retractions_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.selections
    ADD CONSTRAINT selections_user_id_story_id_fkey FOREIGN KEY (user_id, story_id) REFERENCES gateway.stories(user_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.settings
    ADD CONSTRAINT settings_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.stories
    ADD CONSTRAINT stories_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.subjects
    ADD CONSTRAINT subjects_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.timelines
    ADD CONSTRAINT timelines_user_id_story_id_fkey FOREIGN KEY (user_id, story_id) REFERENCES gateway.stories(user_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY gateway.tokens
    ADD CONSTRAINT tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES gateway.users(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY retriever.revisions
    ADD CONSTRAINT revisions_user_id_story_id_batch_fkey FOREIGN KEY (user_id, story_id, batch) REFERENCES retriever.batches(user_id, story_id, batch) ON DELETE CASCADE;

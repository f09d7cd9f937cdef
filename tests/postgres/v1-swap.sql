CREATE OR REPLACE PROCEDURE "headgate_v1_swap"(
  path text, room int, names text[], counters bytea,
  versions xid[], groups int[], tickets text[], starts int[], sizes int[], expiries bigint[], long int[],
  empty_zones text[], spent_turns text[], turn_ms int, earliest bigint, latest bigint, INOUT reply text
) LANGUAGE plpgsql AS $$
DECLARE
  writes int := cardinality(starts);
  moment bigint := floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint;
  upto int;
  places tid[];
  failed int[];
  reports bytea;
  written bigint;
  used_zones int[];
BEGIN
  IF current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  -- Each lasts for this transaction. A plan that is made while the table is small must still use the index.
  reply := set_config('search_path', path, true) || set_config('lock_timeout', '500', true)
    || set_config('plan_cache_mode', 'force_generic_plan', true) || set_config('enable_seqscan', 'off', true)
    || set_config('enable_bitmapscan', 'off', true);

  -- Only a row that exists can be locked. If another transaction is slow to insert one, the rest go one by one.
  IF '0' = ANY (versions[:writes]) THEN
    reply := set_config('lock_timeout', '5', true);
    FOR alone IN 0..writes LOOP
      CONTINUE WHEN alone > 0 AND versions[alone] <> '0';
      upto := coalesce(nullif(alone, 0), writes);
      BEGIN
        INSERT INTO "headgate" (name, counter, expires_at)
        SELECT asked.name, '', asked.expiry
        FROM unnest(names[alone:upto], versions[alone:upto], expiries[alone:upto]) AS asked (name, version, expiry)
        WHERE asked.version = '0' AND (SELECT true FROM "headgate" stored WHERE stored.name = asked.name) IS NULL
        ORDER BY asked.name COLLATE "C" ON CONFLICT DO NOTHING;
        EXIT WHEN alone = 0;
      EXCEPTION WHEN lock_not_available THEN NULL;
      END;
      EXIT WHEN alone > 0 AND floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint > moment + 30;
    END LOOP;
    reply := set_config('lock_timeout', '500', true);
  END IF;

  IF cardinality(spent_turns) > 0 THEN
    DELETE FROM "headgate" WHERE name = ANY (spent_turns);
  END IF;

  -- "ahead" is how many processes are before this one in line, or -1 if the row is locked.
  SELECT array_agg(place) FILTER (WHERE n <= writes),
    coalesce(array_agg(grp) FILTER (WHERE present <> expected OR ahead <> 0), '{}'),
    string_agg(
      int4send(n::int - 1) || xidsend(present) || int4send(ahead::int) || int4send(length(counter))
      || int8send(coalesce(expires_at, 0))
      || CASE WHEN present <> expected AND (length(counter) <= room OR n - 1 = ANY (long)) THEN counter ELSE '' END,
      '') FILTER (WHERE present <> expected OR ahead <> 0),
    ARRAY(SELECT n FROM unnest(empty_zones) WITH ORDINALITY AS zone (name, n) WHERE (
      SELECT true FROM "headgate" WHERE name > zone.name || ' ' AND name < zone.name || '!' LIMIT 1
    ))
  INTO places, failed, reports, used_zones
  FROM (
    SELECT asked.n, asked.grp, asked.expected, stored.place, stored.expires_at, coalesce(stored.version, '0') AS present,
      CASE WHEN stored.version <> '0' THEN stored.counter ELSE '' END AS counter,
      CASE WHEN asked.ticket IS NULL OR asked.ticket = '~' AND stored.version <> asked.expected THEN 0 ELSE coalesce(
        nullif((
          SELECT count(*) FILTER (WHERE turn.expires_at > moment) FROM "headgate" turn
          WHERE turn.name > asked.name || ' ' AND turn.name < asked.name || ' ' || asked.ticket
        ), 0),
        CASE WHEN coalesce(stored.version, '0') <> asked.expected OR stored.place IS NULL AND asked.n > writes THEN 0 END,
        (SELECT 0 FROM "headgate" WHERE ctid = stored.place AND xmin = stored.writer AND name || '' = asked.name
          FOR NO KEY UPDATE SKIP LOCKED),
        -1
      ) END AS ahead
    FROM unnest(names, versions, groups, tickets) WITH ORDINALITY AS asked (name, expected, grp, ticket, n)
    LEFT JOIN LATERAL (
      SELECT ctid AS place, xmin AS writer, counter, expires_at,
        CASE WHEN counter <> '' AND expires_at > moment THEN xmin ELSE '0' END AS version
      FROM "headgate" WHERE name = asked.name OFFSET 0
    ) stored ON true
    OFFSET 0
  ) seen;

  IF cardinality(used_zones) > 0 THEN
    failed := failed || ARRAY(SELECT grp FROM unnest(groups) grp WHERE grp < 0);
  END IF;

  -- A ctid is unique only within a partition. The names are compared in a way that no index serves, to keep the plan.
  IF writes > 0 THEN
    UPDATE "headgate" stored SET counter = substr(counters, asked.start, asked.size), expires_at = asked.expiry
    FROM unnest(places, names[:writes], groups[:writes], starts, sizes, expiries) AS asked (place, name, grp, start, size, expiry)
    WHERE stored.ctid = asked.place AND stored.name || '' = asked.name AND asked.grp <> ALL (failed);
    IF FOUND THEN written := txid_current() % 4294967296; END IF;
  END IF;
  IF written IS NULL THEN reply := set_config('synchronous_commit', 'off', true); END IF;

  -- What is wanted and was not written keeps the process's place in line, as an empty row beside the counter's.
  IF '~' <> ANY (tickets) THEN
    INSERT INTO "headgate" (name, counter, expires_at)
    SELECT asked.name || ' ' || asked.ticket, '', moment + turn_ms
    FROM unnest(names, groups, tickets) AS asked (name, grp, ticket)
    WHERE asked.ticket <> '~' AND (asked.grp = 0 OR asked.grp = ANY (failed)) ON CONFLICT DO NOTHING;
  END IF;

  moment := floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint;
  IF moment < earliest OR moment >= latest THEN ROLLBACK; END IF;
  reply := encode(int8send(moment) || int8send(coalesce(written, 0)) || coalesce(reports, ''), 'hex')
    || ' ' || array_to_string(used_zones, ' ');
END $$;

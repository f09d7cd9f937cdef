openapi: 3.1.0
info:
  title: Headgate control API
  version: "1"
  description: |
    Changes and watches the rules of a Headgate limiter. Every route needs the credentials that the host's
    `authenticate` function accepts. Each description names the permission and the entry that `authorize` is asked about.
  license: { name: MIT, identifier: MIT }
servers:
  - { url: ., description: Wherever the host has mounted the handler. }

paths:
  /:
    get:
      operationId: getDashboard
      summary: The dashboard
      responses:
        "200": { description: One page with no outside requests., content: { text/html: { schema: { type: string } } } }
        default: &problem { $ref: "#/components/responses/Problem" }
  /openapi.json:
    get:
      operationId: getOpenApi
      summary: This description
      responses:
        "200": { description: OpenAPI 3.1., content: { application/json: { schema: { type: object } } } }
        default: *problem
  /me:
    get:
      operationId: getCaller
      summary: The caller's name, as history records it
      parameters:
        - name: drafts
          in: query
          description: For the dashboard. Adds `draftKey`, and sets the cookie `headgate-browser`.
          schema: { type: boolean }
      responses:
        "200":
          description: The caller.
          content:
            application/json:
              schema:
                type: object
                required: [id]
                properties:
                  id: { type: string }
                  draftKey: { type: string, description: What the dashboard encrypts this caller's drafts with. }
        default: *problem
  /health:
    get:
      operationId: getHealth
      summary: The store's health, as each process finds it
      description: Needs `read` on `health`.
      responses:
        "200":
          description: Also while the store is down.
          content: { application/json: { schema: { $ref: "#/components/schemas/Health" } } }
        default: *problem
  /metrics:
    get:
      operationId: getMetrics
      summary: The answering process's metrics
      description: Needs `read` on `metrics`.
      responses:
        "200": { description: Prometheus text., content: { text/plain: { schema: { type: string } } } }
        default: *problem
  /explain:
    post:
      operationId: explain
      summary: What each rule would do with a request
      description: Counts nothing. Shows the rules of the documents that the caller may `read`.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Request" } } }
      responses: &explained
        "200":
          description: One entry for each rule.
          content: { application/json: { schema: { $ref: "#/components/schemas/Explanations" } } }
        default: *problem

  /documents:
    get:
      operationId: listDocuments
      summary: The documents that the caller may read, by name
      parameters:
        - { name: prefix, in: query, schema: { type: string } }
        - { name: after, in: query, description: The `next` of the page before., schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/DocumentList" } } }
        default: *problem
  /documents/{document}:
    parameters: &ofDocument [{ $ref: "#/components/parameters/document" }]
    get:
      operationId: getDocument
      summary: A document, as a policy file
      description: Needs `read` on the document. One that was never changed is at revision 0.
      responses:
        "200":
          description: The policy.
          headers: &tagged { ETag: { $ref: "#/components/headers/ETag" } }
          content: { application/json: &policy { schema: { $ref: "#/components/schemas/Policy" } } }
        default: *problem
    put:
      operationId: applyDocument
      summary: Apply a whole policy
      description: Needs `read` on the document, and `write` on each rule that is added, changed, moved or removed.
      parameters:
        - name: mode
          in: query
          description: With `merge`, known rules are replaced in place, new ones follow, and the others stay.
          schema: { enum: [replace, merge], default: replace }
        - &preview { $ref: "#/components/parameters/preview" }
        - &comment { $ref: "#/components/parameters/comment" }
        - &base { $ref: "#/components/parameters/base" }
        - &ifMatch { $ref: "#/components/parameters/ifMatch" }
      requestBody: { required: true, content: { application/json: *policy, application/yaml: *policy } }
      responses: &edited
        "200": { $ref: "#/components/responses/Edited" }
        "202": { $ref: "#/components/responses/Pending" }
        "412": { $ref: "#/components/responses/Stale" }
        default: *problem
    delete:
      operationId: clearDocument
      summary: Remove all of a document's rules
      description: The same as applying an empty policy. The history stays.
      parameters: &editing [*preview, *comment, *base, *ifMatch]
      responses: *edited
  /documents/{document}/status:
    parameters: *ofDocument
    get:
      operationId: getStatus
      summary: A document, and the rules that the answering process runs for it
      description: Needs `read` on the document.
      responses:
        "200":
          description: The status.
          content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
        default: *problem
  /documents/{document}/traffic:
    parameters: *ofDocument
    get:
      operationId: getTraffic
      summary: Each rule's results over time, and the most refused keys, across all processes
      description: Needs `read` on the document. Keys are shown for the rules that the caller may `operate`.
      parameters: [{ name: range, in: query, schema: { enum: [10m, 1h, 24h], default: 10m } }]
      responses:
        "200":
          description: The figures.
          content: { application/json: { schema: { $ref: "#/components/schemas/Traffic" } } }
        default: *problem
  /documents/{document}/queues:
    parameters: *ofDocument
    get:
      operationId: getQueues
      summary: What waits in the rules' queues in each process, and what adaptive rules shed
      description: >-
        Needs `read` on the document. Clients are shown for the rules that the caller may `operate`, and processes are
        named to a caller who may `read` `health`. While the storage is down, only the answering process is known.
      responses:
        "200":
          description: The figures.
          content: { application/json: { schema: { $ref: "#/components/schemas/Queues" } } }
        default: *problem
  /documents/{document}/simulate:
    parameters: *ofDocument
    post:
      operationId: simulate
      summary: Explain a request as if the document had other rules
      description: Needs `read` on the document. Counts and changes nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [request, rules]
              properties:
                request: { $ref: "#/components/schemas/Request" }
                rules:
                  oneOf:
                    - &rules { type: array, items: &rule { $ref: "#/components/schemas/Rule" } }
                    - { type: string, description: A policy or a list of rules in JSON or YAML. }
      responses: *explained

  /documents/{document}/revisions:
    parameters: *ofDocument
    get:
      operationId: listRevisions
      summary: Who changed what and when, newest first
      description: Needs `read` on the document.
      parameters:
        - { name: before, in: query, description: The `next` of the page before., schema: { type: integer } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [revisions]
                properties:
                  revisions: { type: array, items: { $ref: "#/components/schemas/Revision" } }
                  next: { type: integer }
        default: *problem
  /documents/{document}/revisions/{revision}:
    parameters: &ofRevision
      - { $ref: "#/components/parameters/document" }
      - { name: revision, in: path, required: true, schema: { type: integer, minimum: 0 } }
    get:
      operationId: getRevision
      summary: One revision, with its rules
      description: Needs `read` on the document.
      parameters:
        - { name: against, in: query, description: Gives the `changes` from that revision., schema: { type: integer } }
      responses:
        "200":
          description: The revision.
          content: { application/json: { schema: { $ref: "#/components/schemas/Revision" } } }
        default: *problem
  /documents/{document}/revisions/{revision}/rollback:
    parameters: *ofRevision
    post:
      operationId: rollBack
      summary: Make a new revision with this one's rules
      description: Needs `read` on the document, and `write` on each rule that differs.
      parameters: *editing
      responses: *edited

  /documents/{document}/rules/{rule}:
    parameters: &ofRule
      - { $ref: "#/components/parameters/document" }
      - { name: rule, in: path, required: true, description: The rule's id., schema: { type: string } }
    get:
      operationId: getRule
      summary: One rule
      description: Needs `read` on the document.
      responses:
        "200": { description: The rule., headers: *tagged, content: { application/json: { schema: *rule } } }
        default: *problem
    put:
      operationId: putRule
      summary: Replace a rule in its place, or add it at the end
      description: Needs `write` on `DOCUMENT/rules/RULE`. The body may leave out `id`.
      parameters: *editing
      requestBody:
        { required: true, content: { application/json: { schema: *rule }, application/yaml: { schema: *rule } } }
      responses: *edited
    delete:
      operationId: removeRule
      summary: Remove a rule
      description: Needs `write` on `DOCUMENT/rules/RULE`.
      parameters: *editing
      responses: *edited
  /documents/{document}/rules/{rule}/keys/lookup:
    parameters: *ofRule
    post:
      operationId: lookUpKey
      summary: A key's counter and block
      description: &operate Needs `operate` on `DOCUMENT/rules/RULE`. The rules of the code and the routes are the platform's.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Key" }
      responses:
        "200":
          description: Nothing was counted.
          content: { application/json: { schema: { $ref: "#/components/schemas/KeyState" } } }
        default: *problem
  /documents/{document}/rules/{rule}/keys/reset:
    parameters: *ofRule
    post:
      operationId: resetKey
      summary: Clear a key's counter and block
      description: *operate
      requestBody: &key
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Key" } } }
      responses: &keyChanged
        "200":
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [key]
                properties:
                  key: { type: string }
                  found: { type: boolean, description: Whether reset or unblock had anything to clear. }
        default: *problem
  /documents/{document}/rules/{rule}/keys/block:
    parameters: *ofRule
    post:
      operationId: blockKey
      summary: Refuse a key for a time
      description: *operate
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Key"
              required: [duration]
              properties: { duration: { type: string, examples: [10m] } }
      responses: *keyChanged
  /documents/{document}/rules/{rule}/keys/unblock:
    parameters: *ofRule
    post:
      operationId: unblockKey
      summary: Lift a key's block, and keep its counter
      description: *operate
      requestBody: *key
      responses: *keyChanged

  /clients/lookup:
    post:
      operationId: lookUpClient
      summary: A client under every rule
      description: Covers the rules that the caller may `operate`. Bans need `operate` on `platform`.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Subject" } } }
      responses: &client
        "200":
          description: The client, as it stands after the call.
          content: { application/json: { schema: { $ref: "#/components/schemas/Client" } } }
        default: *problem
  /clients/let-through:
    post:
      operationId: letClientThrough
      summary: End a client's own bans and blocks, and reset the counters that would still refuse it
      description: >-
        Acts under the platform's rules, those of the client's own tenant and app, and a `rule` or `document` that is
        named, as far as the caller may `operate` them. Bans need `operate` on `platform`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Subject", properties: { note: { type: string, maxLength: 500 } } }
      responses: *client
  /clients/block:
    post:
      operationId: blockClient
      summary: Ban an address or a range, or block a value under each rule that reads it, for exactly this long
      description: >-
        Acts under the same rules as `let-through`. Answers 409 if nobody would be refused, and 428 if the caller would
        be and has not said `evenIfMine`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Subject"
              required: [duration]
              properties:
                duration: { type: string, examples: [10m] }
                note: { type: string, maxLength: 500 }
                evenIfMine: { type: boolean }
      responses: *client
  /blocks:
    get:
      operationId: listBlocks
      summary: The keys that are blocked now, by a rule or by hand, newest first
      description: &listed Shows those that the caller may `operate`. Answers 403 to one who may operate nothing.
      parameters: &listing
        - { name: document, in: query, schema: { type: string } }
        - name: search
          in: query
          description: Part of `rule`, `key`, `ip`, `note` or `author` in any case, or the whole value of a key.
          schema: { type: string }
        - { name: after, in: query, description: The `next` of the page before., schema: { type: integer } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [blocks, incomplete]
                properties:
                  blocks: { type: array, items: { $ref: "#/components/schemas/Block" } }
                  next: { type: integer }
                  incomplete: { type: boolean, description: There are more blocks than the list holds. }
        default: *problem
  /actions:
    get:
      operationId: listActions
      summary: What operators have done to keys and addresses, newest first
      description: *listed
      parameters: *listing
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [actions]
                properties:
                  actions: { type: array, items: { $ref: "#/components/schemas/Action" } }
                  next: { type: integer }
        default: *problem

  /overrides:
    get:
      operationId: listOverrides
      summary: The stored top-ups, exemptions and bans that have not lapsed, by id
      description: Shows those that the caller may set. Answers 403 to one who may `operate` nothing.
      parameters:
        - { name: document, in: query, description: Addresses are the platform's., schema: { type: string } }
        - name: search
          in: query
          description: Part of `rule`, `key`, `ip`, `note` or `author` in any case, or the whole value of a key.
          schema: { type: string }
        - { name: after, in: query, description: The `next` of the page before., schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [overrides, stale]
                properties:
                  overrides: { type: array, items: { $ref: "#/components/schemas/StoredOverride" } }
                  next: { type: string }
                  stale: { type: boolean, description: The storage is unreachable. There may be newer changes. }
        default: *problem
    post:
      operationId: setOverride
      summary: Store an override, in place of any for the same key or range
      description: &overriding Needs `operate` on `DOCUMENT/rules/RULE`, or for addresses on `platform`. It needs no approval.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Override" } } }
      responses: &override
        "200":
          description: The override.
          content: { application/json: { schema: { $ref: "#/components/schemas/StoredOverride" } } }
        default: *problem
  /overrides/{override}:
    parameters: [{ name: override, in: path, required: true, description: Its `id`., schema: { type: string } }]
    delete:
      operationId: deleteOverride
      summary: End an override
      description: *overriding
      responses: *override

  /proposals:
    get:
      operationId: listProposals
      summary: The changes that wait for approval, oldest first
      description: Shows those of the documents that the caller may `read`.
      parameters:
        - { name: document, in: query, schema: { type: string } }
        - name: outcomes
          in: query
          description: Adds `closed`, and each proposal's `conflict` and `rules`.
          schema: { type: boolean, default: false }
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [proposals]
                properties:
                  proposals: { type: array, items: { $ref: "#/components/schemas/Proposal" } }
                  closed:
                    type: array
                    description: The caller's own last 10 that were rejected or withdrawn, newest first.
                    items: { $ref: "#/components/schemas/Proposal" }
        default: *problem
  /proposals/{proposal}:
    parameters: &ofProposal [{ name: proposal, in: path, required: true, schema: { type: string } }]
    get:
      operationId: getProposal
      summary: One waiting change
      description: For its author, or with `read` on its document.
      responses: &proposal
        "200":
          description: The proposal.
          content: { application/json: { schema: { $ref: "#/components/schemas/Proposal" } } }
        default: *problem
  /proposals/{proposal}/approve:
    parameters: *ofProposal
    post:
      operationId: approveProposal
      summary: Publish someone else's change
      description: Needs `approve` on each of its rules. Answers 409 if it would no longer do what it shows.
      responses:
        "200": { $ref: "#/components/responses/Edited" }
        default: *problem
  /proposals/{proposal}/reject:
    parameters: *ofProposal
    post:
      operationId: rejectProposal
      summary: Drop a waiting change
      description: For its author, or with `approve` on each of its rules.
      parameters: [{ name: comment, in: query, description: The reason., schema: { type: string, maxLength: 500 } }]
      responses: *proposal

components:
  parameters:
    document:
      name: document
      in: path
      required: true
      schema: { type: string, pattern: "^(platform|(app|tenant):[^/]{1,128})$", examples: [platform, "tenant:acme"] }
    preview:
      name: preview
      in: query
      description: Check the change and show the difference, but make nothing of it.
      schema: { type: boolean, default: false }
    comment: { name: comment, in: query, description: For the history., schema: { type: string, maxLength: 500 } }
    base:
      name: base
      in: query
      description: |
        The revision that the edit was written against. Fields that it left alone keep the values that they have now,
        and `warnings` say whose later changes it undoes. Needs `read` on the document.
      schema: { type: integer, minimum: 0 }
    ifMatch: { name: If-Match, in: header, description: An `ETag` of the document., schema: { type: string } }
  headers:
    ETag: { description: The document's revision in quotes., schema: { type: string } }
  responses:
    Edited:
      description: Published, unchanged, or previewed.
      headers: *tagged
      content: &editResult { application/json: { schema: { $ref: "#/components/schemas/EditResult" } } }
    Pending: { description: The change waits for a second person., headers: *tagged, content: *editResult }
    Stale:
      description: The document is no longer at the revision in `If-Match`.
      headers: *tagged
      content: &problemBody { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Problem:
      description: |
        400 unreadable request, 401 nobody is signed in, 403 not allowed or cross-site, 404 not found, 405 wrong method,
        409 conflict, 413 body too large, 415 wrong media type, 422 invalid content, 428 needs confirming, 500 a fault of the host,
        503 storage unavailable.
      content: *problemBody
  schemas:
    Rule:
      type: object
      description: A rule, as in a policy file. The JSON Schema in @headgate/policy has every field.
      properties: { id: { type: string }, limit: {}, window: { type: string } }
      additionalProperties: true
      examples: [{ id: export, match: { path: /export }, key: ip, limit: 10, window: 1h }]
    StoredRule:
      type: object
      description: A rule of a document, where each has an id.
      required: [id]
      properties: { id: { type: string }, limit: {}, window: { type: string } }
      additionalProperties: true
    Policy:
      type: object
      required: [version, rules]
      properties: { version: { const: 1 }, rules: *rules }
    DocumentList:
      type: object
      required: [documents]
      properties:
        documents:
          type: array
          items:
            type: object
            required: [document, revision, ruleCount]
            properties: { document: { type: string }, revision: { type: integer }, ruleCount: { type: integer } }
        next: { type: string }
    Status:
      type: object
      required: [document, revision, rules, enforced, stale]
      properties:
        document: { type: string }
        revision: { type: integer }
        rules: &storedRules { type: array, items: &storedRule { $ref: "#/components/schemas/StoredRule" } }
        enforced:
          type: array
          description: What the answering process runs, with the code's and the routes' rules for the platform.
          items:
            type: object
            required: [id, origin, algorithm, description, limit, dryRun, manual]
            properties:
              id: { type: string }
              origin: { enum: [code, route, document] }
              algorithm: { type: string }
              description: { type: string, examples: [100-per-1m] }
              limit:
                oneOf: [{ type: integer, minimum: 0 }, { enum: [unlimited, variable] }]
                description: It is `variable` if it depends on the request, or the rule is adaptive.
              window:
                type: string
                description: It is `variable` if it depends on the request, and absent if the rule has none.
                examples: [1m, calendar-month, never, variable]
              keySources: { type: array, items: { type: string }, description: Absent for a key function. }
              keyAlternatives:
                type: array
                items: { type: array, items: { type: string } }
                description: For each of `keySources`, the sources that it tries in turn. Only a `first` has several.
                examples: [[[method], [attr.user, ip]]]
              dryRun: { type: boolean }
              manual: { type: boolean }
              outline:
                type: object
                additionalProperties: true
                description: Of a rule in code or on a route, its paths, blocks, queue and counting. `…` stands for the rest.
              onStoreFailure: { enum: [open, closed, fallback] }
        storeAvailable: { type: boolean, description: Whether the answering process can reach the counters. }
        unreachable: { type: string, description: Why no request can meet these rules. }
        problem: { type: string, description: Why the process runs older rules than the stored ones. }
        stale: { type: boolean, description: The storage is unreachable. There may be a newer revision. }
    Changes:
      type: array
      items:
        oneOf:
          - type: object
            required: [kind, id, after]
            properties: { kind: { const: added }, id: { type: string }, after: *storedRule }
          - type: object
            required: [kind, id, before]
            properties: { kind: { const: removed }, id: { type: string }, before: *storedRule }
          - type: object
            required: [kind, id, before, after]
            properties: { kind: { const: changed }, id: { type: string }, before: *storedRule, after: *storedRule }
          - type: object
            required: [kind, id, from, to]
            properties:
              kind: { const: moved }
              id: { type: string }
              from: { type: integer, description: The rule's old place. The first is 0. }
              to: { type: integer }
    Warnings:
      type: array
      description: What a difference does not show by itself. Absent if there is nothing.
      items:
        type: object
        required: [kind, message]
        properties: { kind: { type: string, examples: [undoes, resets, method] }, message: { type: string } }
    EditResult:
      type: object
      required: [status, document, revision, changes]
      properties:
        status: { enum: [published, pending, unchanged, preview] }
        document: { type: string }
        revision: { type: integer, description: The document's revision after the call. }
        changes: &changes { $ref: "#/components/schemas/Changes" }
        needsApproval: { type: boolean, description: Set in a preview. }
        warnings: &editWarnings { $ref: "#/components/schemas/Warnings" }
        proposal: { $ref: "#/components/schemas/Proposal" }
    Revision:
      type: object
      required: [revision, action, at, changes]
      properties:
        revision: { type: integer }
        action:
          enum: [put, remove, merge, replace, rollback, initial, recover]
          description: Revision 0 is `initial`. `recover` joins two lines of revisions after the storage lost its data.
        author: { type: string }
        approver: { type: string }
        at: &time { type: string, format: date-time }
        comment: { type: string }
        restores: &restores { type: integer, description: The revision that a rollback returns to. }
        changes: *changes
        rules: *storedRules
    Proposal:
      type: object
      required: [id, document, action, author, at, baseRevision, changes]
      properties:
        id: { type: string }
        document: { type: string }
        action: { enum: [put, remove, merge, replace, rollback] }
        author: { type: string }
        at: *time
        comment: { type: string }
        restores: *restores
        baseRevision: { type: integer }
        changes: *changes
        warnings: *editWarnings
        rules: *storedRules
        conflict: { type: string, description: Why it can no longer be approved. }
        outcome:
          type: object
          required: [state, by, at]
          properties:
            state: { enum: [rejected, withdrawn] }
            by: { type: string }
            at: *time
            reason: { type: string }
    Request:
      type: object
      properties:
        ip: { type: string, description: The socket's peer. }
        method: { type: string }
        url: { type: string }
        action: { type: string }
        headers: { type: object, additionalProperties: { type: [string, array], items: { type: string } } }
        attributes: { type: object, description: Ready values for `attr.NAME`. }
        body: { description: As the app's body parser would give it. }
        complete:
          type: boolean
          description: The request has no other header or body. Otherwise a function that asks for one is unresolved.
      additionalProperties: false
    Explanations:
      type: object
      required: [verdict, rules, unresolvedAttributes]
      properties:
        verdict:
          type: object
          description: What the request gets from the rules shown.
          required: [outcome, partial]
          properties:
            outcome: { enum: [passed, delayed, limited, blocked, unavailable, shed, unknown] }
            ruleId: { type: string }
            retryAfterMs: { type: integer }
            delayMs: { type: integer }
            queued: &queued { const: true, description: "It would wait in the rule's queue, and may yet be refused." }
            needs: &needs { type: array, items: { type: string }, description: What must be known for an outcome. }
            partial: { type: boolean, description: Rules on routes or in unreadable documents may refuse it too. }
        rules:
          type: array
          items:
            type: object
            required: [ruleId, applies, reason]
            properties:
              ruleId: { type: string }
              applies: { type: boolean }
              reason: { type: string, description: For people. Its wording may change. }
              needs: *needs
              queued: *queued
              byFallback: { const: true, description: "The store failed, so the figures are the fallback store's." }
              notAsked: { const: true, description: "Rules are asked in order, and an earlier one refuses first." }
              key: { type: string }
              allowed: { type: boolean }
              outcome: &outcome { enum: [passed, delayed, limited, blocked, unavailable, shed] }
              dryRun: { type: boolean }
              limit: { type: integer }
              used: { type: integer }
              remaining: { type: integer }
              resetAfterMs: { type: integer }
              retryAfterMs: { type: integer }
              delayMs: { type: integer }
              override:
                type: object
                description: The override that the answer follows.
                properties:
                  rule:
                    &overriddenRule {
                      type: string,
                      description: With its document.,
                      examples: [api, "tenant:acme/export"],
                    }
                  key: { type: string, description: As results show it. }
                  ip: &range { type: string, description: An address or a CIDR range. }
                  limit: &overriddenLimit { oneOf: [{ type: integer, minimum: 0 }, { const: unlimited }] }
                  window: { type: string }
                  until: *time
                  note: &note
                    type: string
                    maxLength: 500
                    description: Staff's notes are shown only to callers who may `operate` on the platform or one of its rules.
        unresolvedAttributes:
          type: array
          description: Attributes whose functions need a real request. A rule that reads one has no outcome.
          items: { type: string }
    Key:
      type: object
      oneOf: [{ required: [key] }, { required: [digest] }]
      properties:
        key: { description: The value that the rule's `key` reads. A list if it reads several. }
        digest: { type: string, description: The `key` of a result or a log line. }
        attributes: { type: object, description: For a limit or a window that the rule takes from an attribute. }
    KeyState:
      type: object
      description: The figures are absent if the rule is unlimited here or needs a request to know its limit.
      required: [key, blocked]
      properties:
        key: { type: string }
        blocked: { type: boolean }
        outcome: *outcome
        limit: { type: integer }
        used: { type: integer }
        remaining: { type: integer }
        resetAfterMs: { type: integer }
        retryAfterMs: { type: integer }
    Override:
      type: object
      description: For a key, give `limit`, `window` or both. For addresses, `limit` is 0 or `unlimited`.
      oneOf: [{ required: [rule, key] }, { required: [ip, limit] }]
      properties:
        rule: *overriddenRule
        key: { description: "The value that the rule's `key` reads, a list if it reads several, or `{ digest }`." }
        ip: *range
        limit: *overriddenLimit
        window: { type: string, examples: [1h] }
        until: { type: [string, integer], description: ISO text with a zone or epoch milliseconds. Never by default. }
        note: *note
      additionalProperties: false
    StoredOverride:
      type: object
      required: [id, author, at]
      properties:
        id: { type: string }
        rule: *overriddenRule
        key: { type: string, description: A digest unless it is an address or the rule has `revealKey`. }
        ip: *range
        limit: *overriddenLimit
        window: { type: string }
        until: *time
        note: *note
        author: { type: string }
        at: *time
        problem: { type: string, description: Why it has no effect in the answering process. }
    Subject:
      type: object
      oneOf: [{ required: [client] }, { required: [rule, key] }, { required: [rule, digest] }]
      properties:
        client:
          { type: string, description: "An address, a range, a digest, or a value such as an e-mail or an API key." }
        rule: { type: string, description: "The only rule to look at, with its document." }
        key: { description: The value that the rule's `key` reads. A list if it reads several. }
        digest: { type: string, description: The `key` of a result or a log line. }
        document: { type: string, description: The only document to look at beside `platform`. }
        attributes: { type: object, description: For a limit that is chosen by an attribute. }
    Client:
      type: object
      required: [client, kind, verdict, isCaller, attributes, overrides, keys, otherRules, partial]
      properties:
        client: { type: string }
        kind: { enum: [address, range, value, key] }
        verdict: { enum: [refused, exempt, fine, unknown, unseen] }
        isCaller: { type: boolean, description: The caller's own address is this one or in this range. }
        attributes:
          {
            type: object,
            additionalProperties: true,
            description: Those given and those that the app's functions made of the value.,
          }
        overrides:
          type: array
          description: The ban or exemption that holds for the address or range, and then those within it.
          items: &inForce
            type: object
            description: One from `setOverrides` has no `id`, `author` or `at`.
            properties:
              id: { type: string }
              rule: *overriddenRule
              key: { type: string }
              ip: *range
              limit: *overriddenLimit
              window: { type: string }
              until: *time
              note: *note
              author: { type: string }
              at: *time
        keys:
          type: array
          items:
            type: object
            required: [rule, key, status, dryRun, needs]
            properties:
              rule: *overriddenRule
              keySources: &texts { type: array, items: { type: string } }
              key: { type: string, description: As results show it. }
              spelling: { type: string, description: The value that the key was made of if it is not the one given. }
              status:
                enum: [banned, blocked, limited, exempt, fine, unknown, unseen]
                description: With `unseen`, nothing is counted. With `unknown`, the limit depends on `needs`.
              dryRun: { type: boolean }
              used: { type: integer }
              limit: *overriddenLimit
              needs: { type: array, items: { type: string }, description: Attributes or `request`. }
              resetsAt: *time
              retryAfterMs: { type: number }
              block:
                type: object
                required: [until]
                properties: { until: *time, author: { type: string }, note: *note }
              override: *inForce
        otherRules:
          type: array
          description: Rules whose keys have other values. They are in `keys` too where the client is blocked.
          items: { type: object, required: [rule], properties: { rule: *overriddenRule, keySources: *texts } }
        partial: { type: boolean, description: There are more rules or keys than one call looks at. }
    Block:
      type: object
      required: [rule, key, at, until]
      properties:
        rule: *overriddenRule
        key: { type: string }
        at: *time
        until: *time
        author: { type: string, description: "Absent if the key went over its limit, and `app` for `limiter.block`." }
        note: *note
    Action:
      type: object
      required: [at, author, action]
      properties:
        at: *time
        author: { type: string }
        action: { enum: [block, unblock, reset, override, end-override] }
        rule: *overriddenRule
        key: { type: string }
        ip: *range
        limit: *overriddenLimit
        window: { type: string }
        until: *time
        note: *note
    Traffic:
      type: object
      required: [from, stepMs, steps, requests, rules, mostRefused]
      properties:
        from: { type: string, format: date-time, description: When the first step starts. }
        stepMs: { type: integer }
        steps: { type: integer }
        requests:
          type: object
          description: Each request once, without those to this API. The last two are among the passed and delayed, and the shed are among the refused.
          required: [passed, delayed, refused, wouldRefuse, failedOpen]
          properties:
            passed: { type: integer }
            delayed: { type: integer }
            refused: { type: integer }
            wouldRefuse: { type: integer }
            failedOpen: { type: integer }
        rules:
          type: array
          description: The rules that met a request. Each list has one count for each step, oldest first.
          items:
            type: object
            required: [id, passed, delayed, refused, wouldRefuse, failedOpen]
            properties:
              id: { type: string }
              passed: &counts { type: array, items: { type: integer } }
              delayed: *counts
              refused: *counts
              wouldRefuse: *counts
              failedOpen: *counts
        mostRefused:
          type: array
          items:
            type: object
            required: [rule, key, refusals]
            properties:
              rule: { type: string }
              key: { type: string }
              refusals: { type: integer, description: At least this many. }
              blocked: { type: boolean, description: Absent if the store did not say. }
    Queues:
      type: object
      required: [rules]
      properties:
        rules:
          type: array
          description: The adaptive rules, and the others that have waiters.
          items:
            type: object
            required: [id, processes, shedByPriority, mostShed]
            properties:
              id: { type: string }
              processes:
                type: array
                items:
                  type: object
                  required: [dryRun, waiting]
                  properties:
                    id: { type: string }
                    dryRun: { type: boolean }
                    waiting: { type: integer }
                    load:
                      type: object
                      description: Only for an adaptive rule. In a dry run, it tells what would be shed.
                      required: [inFlight, isShedding, shed]
                      properties:
                        inFlight: { type: integer }
                        limit: { type: integer, description: The limit found. Absent while no dependency is behind. }
                        isShedding: { type: boolean, description: It has shed a request in the last 5 seconds. }
                        shed: { type: integer, description: In the last minute. }
              shedByPriority:
                type: array
                description: In the last minute, highest first.
                items:
                  type: object
                  required: [priority, shed]
                  properties:
                    priority:
                      oneOf: [{ type: integer }, { const: other }]
                      description: A process tells 16 priorities of a rule apart.
                    shed: { type: integer }
              mostShed:
                type: array
                description: The values of `fairBy` that were shed most in the last minute.
                items:
                  type: object
                  required: [key, shed]
                  properties: { key: { type: string }, shed: { type: integer, description: At least this many. } }
    Health:
      type: object
      required: [store, storage, processes]
      properties:
        store:
          type: object
          description: Where counters live.
          required: [kind, available]
          properties: { kind: { enum: [memory, sqlite, valkey, postgres, custom] }, available: { type: boolean } }
        storage:
          type: object
          description: Where documents and figures live.
          required: [kind, available]
          properties:
            {
              kind: { enum: [memory, sqlite, valkey, postgres] },
              available: { type: boolean },
              error: { type: string },
            }
        processes:
          type: array
          description: The figures cover the last 30 to 60 seconds.
          items:
            type: object
            required: [id, seenAt, storeAvailable, storeCalls, storeFailures, meanMs, slowestMs, rejectedDocuments]
            properties:
              id: { type: string }
              seenAt: *time
              storeAvailable: { type: boolean }
              storeCalls: { type: integer }
              storeFailures: { type: integer }
              meanMs: { type: number }
              slowestMs: { type: number }
              rejectedDocuments: { type: integer, description: Documents whose stored revision it could not use. }
              warnings:
                type: array
                description: The latest 20 that its limiter has given.
                items:
                  {
                    type: object,
                    required: [code, message],
                    properties: { code: { type: string }, message: { type: string } },
                  }
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
        problems:
          type: array
          description: With 422, the first 50 things that are wrong.
          items:
            type: object
            required: [path, message]
            properties: { path: { type: string }, message: { type: string }, line: { type: integer } }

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
      responses:
        "200":
          description: The caller.
          content:
            application/json: { schema: { type: object, required: [id], properties: { id: { type: string } } } }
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
      parameters: &editing [*preview, *comment, *ifMatch]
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
                rules: &rules { type: array, items: &rule { $ref: "#/components/schemas/Rule" } }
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
      requestBody: { required: true, content: { application/json: { schema: *rule } } }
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
            schema:
              $ref: "#/components/schemas/Key"
              properties: { attributes: { type: object, description: For a limit that is chosen by an attribute. } }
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

  /proposals:
    get:
      operationId: listProposals
      summary: The changes that wait for approval, oldest first
      description: Shows those of the documents that the caller may `read`.
      parameters: [{ name: document, in: query, schema: { type: string } }]
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [proposals]
                properties: { proposals: { type: array, items: { $ref: "#/components/schemas/Proposal" } } }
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
        409 conflict, 413 body too large, 415 wrong media type, 422 invalid content, 500 a fault of the host,
        503 storage unavailable.
      content: *problemBody
  schemas:
    Rule:
      type: object
      description: A rule, as in a policy file. The JSON Schema in @headgate/policy has every field.
      required: [limit]
      properties: { id: { type: string }, limit: {}, window: { type: string } }
      additionalProperties: true
      examples: [{ id: export, match: { path: /export }, key: ip, limit: 10, window: 1h }]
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
        rules: *rules
        enforced:
          type: array
          items:
            type: object
            required: [id, origin, algorithm, description, dryRun, manual]
            properties:
              id: { type: string }
              origin: { enum: [code, route, document] }
              algorithm: { type: string }
              description: { type: string, examples: [100-per-1m] }
              keySources: { type: array, items: { type: string }, description: Absent for a key function. }
              dryRun: { type: boolean }
              manual: { type: boolean }
        problem: { type: string, description: Why the process runs older rules than the stored ones. }
        stale: { type: boolean, description: The storage is unreachable. There may be a newer revision. }
    Changes:
      type: array
      items:
        type: object
        required: [kind, id]
        properties:
          kind: { enum: [added, changed, moved, removed] }
          id: { type: string }
          before: *rule
          after: *rule
          from: { type: integer, description: A moved rule's old place. The first is 0. }
          to: { type: integer }
    EditResult:
      type: object
      required: [status, document, revision, changes]
      properties:
        status: { enum: [published, pending, unchanged, preview] }
        document: { type: string }
        revision: { type: integer, description: The document's revision after the call. }
        changes: &changes { $ref: "#/components/schemas/Changes" }
        needsApproval: { type: boolean, description: Set in a preview. }
        proposal: { $ref: "#/components/schemas/Proposal" }
    Revision:
      type: object
      required: [revision, action, at, changes]
      properties:
        revision: { type: integer }
        action: { enum: [put, remove, merge, replace, rollback, initial, recover] }
        author: { type: string }
        approver: { type: string }
        at: &time { type: string, format: date-time }
        comment: { type: string }
        restores: &restores { type: integer, description: The revision that a rollback returns to. }
        changes: *changes
        rules: *rules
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
    Request:
      type: object
      properties:
        ip: { type: string, description: The socket's peer. }
        method: { type: string }
        url: { type: string }
        action: { type: string }
        headers: { type: object, additionalProperties: { type: [string, array], items: { type: string } } }
        attributes: { type: object, description: Ready values for `attr.NAME`. }
      additionalProperties: false
    Explanations:
      type: object
      required: [rules, unresolvedAttributes]
      properties:
        rules:
          type: array
          items:
            type: object
            required: [ruleId, applies, reason]
            properties:
              ruleId: { type: string }
              applies: { type: boolean }
              reason: { type: string }
              key: { type: string }
              allowed: { type: boolean }
              outcome: &outcome { enum: [passed, delayed, limited, blocked, unavailable] }
              dryRun: { type: boolean }
              limit: { type: integer }
              used: { type: integer }
              remaining: { type: integer }
              resetAfterMs: { type: integer }
              retryAfterMs: { type: integer }
              delayMs: { type: integer }
        unresolvedAttributes:
          type: array
          description: Attributes whose functions need a real request. They were taken as absent.
          items: { type: string }
    Key:
      type: object
      oneOf: [{ required: [key] }, { required: [digest] }]
      properties:
        key: { description: The value that the rule's `key` reads. A list if it reads several. }
        digest: { type: string, description: The `key` of a result or a log line. }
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
    Traffic:
      type: object
      required: [from, stepMs, steps, rules, mostRefused]
      properties:
        from: *time
        stepMs: { type: integer }
        steps: { type: integer }
        rules:
          type: array
          description: The rules that met a request. Each list has one count for each step, oldest first.
          items:
            type: object
            required: [id, passed, delayed, refused, wouldRefuse]
            properties:
              id: { type: string }
              passed: &counts { type: array, items: { type: integer } }
              delayed: *counts
              refused: *counts
              wouldRefuse: *counts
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
    Health:
      type: object
      required: [store, storage, processes]
      properties:
        store:
          type: object
          description: Where counters live.
          required: [kind, available]
          properties: { kind: { enum: [memory, valkey, custom] }, available: { type: boolean } }
        storage:
          type: object
          description: Where documents and figures live.
          required: [kind, available]
          properties: { kind: { enum: [memory, valkey] }, available: { type: boolean }, error: { type: string } }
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
              rejectedDocuments: { type: integer }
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

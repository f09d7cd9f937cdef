import type { Ruling } from '../decision/decision.js';
import type { Claim } from '../planning/claim.js';
import type { Plan } from '../planning/plan.js';
import { type Selection, type SelectionSpec, select } from '../planning/selection.js';
import { quote } from '../reporting/quote.js';
import type { Lookups } from '../request/lookup.js';
import { type CheckRequest, RequestView } from '../request/view.js';
import type { Answer, Mode } from '../store/contract.js';
import type { Engine, Job } from './engine.js';
import { Shortcut } from './shortcut.js';

/** The way into the engine for `check`, or for one mount: its rules, as they now stand. */
export class Lane implements Job {
  readonly mode: Mode;
  readonly quiet = false;
  private version = -1;
  private selected!: Selection;
  private shortcut: Shortcut | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    private readonly spec: SelectionSpec,
    readonly sync: boolean,
  ) {
    this.mode = { inOrder: engine.settings.inOrder, peek: false };
  }

  get selection(): Selection {
    if (this.version !== this.engine.rulebook.version) this.select();
    return this.selected;
  }

  fill(plan: Plan): void {
    plan.addSelection(this.selection);
  }

  /** `earlier` and `lookups` are what other mounts have made of the same request. */
  decide(request: CheckRequest, earlier?: readonly Claim[], lookups?: Lookups): Answer<Ruling> {
    const { engine } = this;
    if (this.version !== engine.rulebook.version) this.select();
    const ruling = earlier ? undefined : this.shortcut?.decide(request);
    return ruling ?? engine.decide(new RequestView(request, engine.host, lookups), this, earlier);
  }

  private select(): void {
    const { rulebook, reporter } = this.engine;
    this.version = rulebook.version;
    this.selected = select(rulebook, this.spec, (id) =>
      reporter.warn('RULE_REMOVED', `a mount names the rule ${quote(id)}, which setRules has removed`, id),
    );
    this.shortcut = Shortcut.of(this.engine, this.selected);
  }
}

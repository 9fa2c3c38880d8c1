package pagedyno.postgres.live;

import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Choice;

/** An experiment on pgbench's transactions, in whose place the user's script may run. */
abstract class ScriptedExperiment extends Experiment {
    private @Nullable UsersScript users;

    ScriptedExperiment(String name, String question) {
        super(name, question);
    }

    @Override
    public final void use(UsersScript script) {
        users = script;
    }

    @Override
    public final List<Choice> workloads() {
        return users == null ? super.workloads() : Choice.firstOf("script");
    }

    @Override
    final long diskBytes(Case variant) {
        return Pgbench.diskBytes(variant);
    }

    @Override
    final String baseKey(Case variant) {
        return variant.param("scale");
    }

    @Override
    final void load(Server server, Case variant) {
        if (users == null || !users.load(server)) {
            loadAccounts(server, variant.param("scale"));
        }
    }

    /** Makes pgbench's tables. */
    abstract void loadAccounts(Server server, String scale);

    final Trial transact(Server server, Case variant, List<String> options) {
        return users != null
                ? users.run(server, variant, options)
                : Pgbench.run(server, variant.number("clients"), variant.number("transactions"), options);
    }
}

package stock;

import dev.cellj.api.Entrypoint;
import dev.cellj.api.ExecutionContext;

public record Orders(ExecutionContext ctx) implements Entrypoint, Ordering {
    record Account(String customer) {}

    @Override
    public Confirmation order(String item) {
        return new Confirmation(item, ctx.props(Account.class).orElseThrow().customer());
    }
}

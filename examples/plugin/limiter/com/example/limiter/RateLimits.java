package com.example.limiter;

import dev.cellj.api.CellNamespace;
import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.DeployedWorker;
import java.time.Duration;
import java.util.Map;

/** Makes a binding of each entry of {@code rate_limits}. */
final class RateLimits implements BindingProvider {
    @Override
    public Map<String, Binding> bind(Declaration declaration, DeployedWorker worker) {
        return declaration.bindings(entry -> {
            entry.allowOnly("binding", "limit", "period_seconds");
            return binding(
                    worker.name() + "/" + entry.required("binding").text(),
                    positive(entry.required("limit")),
                    Duration.ofSeconds(positive(entry.required("period_seconds"))));
        });
    }

    /** All Workers share the reserved cells, so the scope keeps their keys apart. */
    private static Binding binding(String scope, int limit, Duration period) {
        return caller -> {
            CellNamespace<Window> windows = caller.cells(LimiterWindowCell.class, Window.class);
            return (RateLimiter) key -> windows.getByName(scope + "/" + key).admit(limit, period);
        };
    }

    private static int positive(Declaration number) {
        if (number.value() instanceof Integer value && value > 0) {
            return value;
        }
        throw number.mismatch("a whole number above 0");
    }
}

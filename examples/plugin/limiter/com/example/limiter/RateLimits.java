package com.example.limiter;

import dev.cellj.api.CellJException;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.binding.DeployedWorker;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes a binding of each entry of {@code rate_limits}. */
final class RateLimits implements BindingProvider {
    @Override
    public Map<String, Binding> bind(Object declaration, DeployedWorker worker) {
        if (!(declaration instanceof List<?> entries)) {
            throw malformed(declaration);
        }
        Map<String, Binding> bindings = new HashMap<>();
        for (Object entry : entries) {
            if (entry instanceof Map<?, ?> fields
                    && fields.get("binding") instanceof String name
                    && fields.get("limit") instanceof Integer limit
                    && fields.get("period_seconds") instanceof Integer seconds
                    && limit > 0
                    && seconds > 0
                    && !bindings.containsKey(name)) {
                bindings.put(name, binding(worker.name() + "/" + name, limit, Duration.ofSeconds(seconds)));
            } else {
                throw malformed(entry);
            }
        }
        return bindings;
    }

    /** All Workers share the reserved cells, so the scope keeps their keys apart. */
    private static Binding binding(String scope, int limit, Duration period) {
        return caller -> {
            CellNamespace<Window> windows = caller.cells(LimiterWindowCell.class, Window.class);
            return (RateLimiter) key -> windows.getByName(scope + "/" + key).admit(limit, period);
        };
    }

    private static CellJException malformed(Object value) {
        return new CellJException(
                ErrorCode.BAD_MANIFEST,
                "rate_limits must list entries with a unique binding, a positive limit and positive period_seconds, but has "
                        + value + ".");
    }
}

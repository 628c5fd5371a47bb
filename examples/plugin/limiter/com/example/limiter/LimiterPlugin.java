package com.example.limiter;

import dev.cellj.api.Cell;
import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.binding.BindingProvider;
import java.util.List;

/** Adds the manifest key {@code rate_limits}. */
public final class LimiterPlugin implements Plugin {
    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public String name() {
        return "limiter";
    }

    @Override
    public List<Extension<?>> extensions() {
        return List.of(new Extension<>(BindingProvider.class, "rate_limits", _ -> new RateLimits()));
    }

    @Override
    public List<Class<? extends Cell>> reservedCells() {
        return List.of(LimiterWindowCell.class);
    }
}

package com.example.shop;

import dev.cellj.api.Body;
import dev.cellj.api.Env;
import dev.cellj.api.kv.KvEntry;
import dev.cellj.api.kv.KvNamespace;
import dev.cellj.api.kv.KvOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Carts in KV, which forgets each a week after its last change. */
record Carts(KvNamespace kv) {
    static final Duration LIFETIME = Duration.ofDays(7);

    private static final KvOptions EXPIRING = KvOptions.none().expirationTtl(LIFETIME);
    private static final int MAX_ATTEMPTS = 20;

    static Carts of(Env env) {
        return new Carts(env.get("CARTS", KvNamespace.class));
    }

    Cart get(Shopper shopper) {
        return kv.getJson(shopper.id(), Cart.class).orElseGet(Cart::empty);
    }

    /** Starts over if another request changes the cart meanwhile, so that neither change is lost. */
    Cart update(Shopper shopper, UnaryOperator<Cart> change) {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            Optional<KvEntry> stored = kv.getWithMetadata(shopper.id());
            Cart cart = change.apply(stored.map(Carts::cartOf).orElseGet(Cart::empty));
            boolean isSaved = stored.isPresent()
                    ? kv.compareAndSet(shopper.id(), stored.get().version(), Body.ofJson(cart), EXPIRING)
                    : kv.putIfAbsent(shopper.id(), Body.ofJson(cart), EXPIRING);
            if (isSaved) {
                return cart;
            }
        }
        throw new Refusal(409, "The cart is being changed elsewhere. Try again.");
    }

    /** Leaves a cart that has changed since. */
    void deleteRevision(Shopper shopper, UUID revision) {
        kv.getWithMetadata(shopper.id())
                .filter(entry -> cartOf(entry).revision().equals(revision))
                .ifPresent(entry -> kv.compareAndDelete(shopper.id(), entry.version()));
    }

    private static Cart cartOf(KvEntry entry) {
        return entry.value().json(Cart.class);
    }
}

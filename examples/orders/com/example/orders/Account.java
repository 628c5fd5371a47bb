package com.example.orders;

import dev.cellj.api.Env;
import java.util.List;

/** One customer's money and mail. Doing the same twice changes nothing. */
interface Account {
    static Account of(String customer, Env env) {
        return env.cells("ACCOUNTS", Account.class).getByName(customer);
    }

    void charge(String order, long cents);

    void refund(String order);

    void deliver(Order.Notice notice);

    Statement statement();

    /**
     * What the customer sees.
     *
     * @param notices the last 100
     */
    record Statement(long chargedCents, List<String> notices) {}
}

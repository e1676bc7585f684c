package dev.bootlace.internal.params;

import java.util.List;
import java.util.Optional;

/**
 * Chooses B1, B2, n1 and n2 of the NTRU engine: the fewest ring products within a bound on noise.
 * Wu et al., "Bootstrapping optimization techniques for the FINAL scheme", section 5.3.
 */
public final class BasePlanner {
  private final List<ProductShape> products;

  /** Takes a model whose modulus, keys and table width are those to plan for. */
  public BasePlanner(NtruModel like) {
    products = Gadgets.quietest(like.first().modulus(), like::stepVariance);
  }

  /** Returns the model with its products replaced, unless even the smallest base is too noisy. */
  public Optional<NtruModel> plan(NtruModel model, double allowedDecisionVariance) {
    int steps = model.switching().lweDimension();
    NtruModel best = null;
    for (ProductShape small : products) {
      NtruModel alone = with(model, small, steps, small);
      double room =
          (allowedDecisionVariance - alone.noise().decisionVariance()) / model.inputWeight();
      for (ProductShape large :
          room < 0 ? List.<ProductShape>of() : products.subList(0, small.digits())) {
        double extra = model.stepVariance(large) - model.stepVariance(small);
        int moved = extra <= 0 ? 0 : (int) Math.min(steps, room / extra);
        NtruModel mixed = moved == 0 ? alone : with(model, small, steps - moved, large);
        if (best == null || mixed.ringProducts() < best.ringProducts()) {
          best = mixed;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private static NtruModel with(
      NtruModel model, ProductShape first, int steps, ProductShape second) {
    return new NtruModel(
        model.tableBits(),
        model.inputWeight(),
        model.switching(),
        model.beta(),
        first,
        steps,
        second);
  }
}

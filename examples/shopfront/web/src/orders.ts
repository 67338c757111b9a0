import { withRetry } from "./retry";

export interface Basket {
  id: string;
  items: { sku: string; quantity: number }[];
}

export interface Order {
  number: string;
  total: number;
}

export class OrderClient {
  constructor(private readonly url: string) {}

  async placeOrder(basket: Basket): Promise<Order> {
    const response = await this.post("/orders", basket);
    if (response.status === 409) {
      return this.findOrder(basket.id);
    }
    return readOrder(response);
  }

  async findOrder(basketId: string): Promise<Order> {
    const address = `${this.url}/orders?basket=${encodeURIComponent(basketId)}`;
    return readOrder(await withRetry(() => fetch(address)));
  }

  private post(path: string, body: unknown): Promise<Response> {
    const headers = { "Content-Type": "application/json" };
    return fetch(this.url + path, { method: "POST", headers, body: JSON.stringify(body) });
  }
}

async function readOrder(response: Response): Promise<Order> {
  if (!response.ok) {
    throw new Error(`The order API answered ${response.status}`);
  }
  return response.json();
}
